"""The error that every refusal to calibrate derives from."""


class CalibrationError(ValueError):
    """A lens cannot be found or loaded. The message is one line for the user."""
