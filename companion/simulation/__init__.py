"""A rendered table for the demo and the tests. Knows no game."""
