"""Reading a Terrorarium table from a picture, and following a game on it."""
