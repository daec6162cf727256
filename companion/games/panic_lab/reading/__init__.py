"""Reading one picture: the ring, the dice, the cards and the hands in it."""
