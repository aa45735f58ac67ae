"""How work on the host's data says no."""


class CommandError(Exception):
    """Its text is one line: what is wrong, and what to do."""


def reason(error: BaseException) -> str:
    """What a library or the system said, cut down to a part of one line."""
    said = (error.strerror if isinstance(error, OSError) else None) or str(error)
    return " ".join(said.split())[:300].rstrip(".") or type(error).__name__
