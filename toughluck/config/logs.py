"""Keeping tokens out of what the server prints."""

import logging
import re

_IN_A_LINK = re.compile(r"(/(?:invited|join|reset|seat|welcome)/)[\w/-]+")
# As a database quotes one in an error. The capital tells it from a long name in a traceback.
_ALONE = re.compile(r"(?<![\w-])(?=[\w-]*[A-Z])[\w-]{32}(?![\w-])")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _ALONE.sub("[token]", _IN_A_LINK.sub(r"\1[token]/", super().format(record)))
