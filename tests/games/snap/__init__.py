"""A tiny third game, which exists to show that a game is one folder and one line: two cards alike are a snap."""
