"""Decorators that say which of the server's queues a view waits in. The gateway reads them."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

View = TypeVar("View", bound=Callable[..., object])


class QueueName(Enum):
    ORDINARY = auto()
    MOVE = auto()
    URGENT = auto()
    SLOW = auto()


def queue_of(view: Callable[..., object]) -> QueueName:
    return getattr(view, "queue_name", QueueName.ORDINARY)


def _assign(view: View, queue_name: QueueName) -> View:
    vars(view)["queue_name"] = (
        queue_name  # `functools.wraps` copies it to any decorator around this one
    )
    return view


def move(view: View) -> View:
    """Mark a view that makes one short move. On SQLite, these share one thread."""
    return _assign(view, QueueName.MOVE)


def urgent(view: View) -> View:
    """Mark a short view that goes ahead of every waiting move, and is never turned away."""
    return _assign(view, QueueName.URGENT)


def slow(view: View) -> View:
    """Mark a view that may take seconds, such as an upload. These have threads of their own."""
    return _assign(view, QueueName.SLOW)
