"""The one error that howgood raises on purpose."""


class InputError(ValueError):
    """Bad input. The message names the cause and, where there is one, the cure."""
