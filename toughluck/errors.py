"""The error type of the command line."""


class CommandError(Exception):
    """A failed command. The message is one line that says what is wrong and what to do."""


def reason(error: BaseException) -> str:
    """Return an exception's message, shortened to fit inside a one-line error."""
    said = (error.strerror if isinstance(error, OSError) else None) or str(error)
    return " ".join(said.split())[:300].rstrip(".") or type(error).__name__
