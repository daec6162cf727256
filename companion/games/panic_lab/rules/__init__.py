"""The chase, the judge and the score, as pure functions."""
