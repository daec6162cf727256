"""The error that every refusal of an input derives from."""


class InputError(ValueError):
    """An input was refused. The message is one line for the user: the cause, and what to do."""
