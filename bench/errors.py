"""The one error that users are meant to see."""


class TextgaugeError(Exception):
    """Something the user can put right. The message gives the cause, then the cure."""
