"""The error that every refusal to print derives from."""


class PrintError(ValueError):
    """Something cannot be printed. The message is one line for the user."""
