"""The game as pure functions, with its content and its bots."""
