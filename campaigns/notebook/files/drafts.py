"""Pages as files hold them, apart from any campaign."""

from typing import Any

from msgspec import Struct


class Tie(Struct, frozen=True):
    """A `Relation` to the page that a link to `name` would find."""

    role: str
    name: str
    count: int = 1


class Draft(Struct, kw_only=True):
    """One page. `own` says that its file is in our format, which states all of these fields.

    `link_name` is what the other drafts' links call it: its title, unless that can't be linked to.
    """

    path: str
    title: str
    kind: str
    link_name: str = ""
    own: bool = False
    public: bool = False  # another program's note, read with its unmarked text for readers
    readers_copy: bool = False  # our file from a player's export, which lacks all that is the GM's
    text: str = ""
    learned: str = ""
    secret: str = ""
    other_names: list[str] = []
    picture: str = ""
    details: dict[str, Any] = {}
    group: str = ""
    position: int = 0
    communal: bool = False
    author: str = ""
    comments: list[str] = []
    ties: list[Tie] = []
    attachments: list[str] = []


class Notebook(Struct):
    """What an import would make. `pictures` has the path of each picture's file, by stored name."""

    pages: list[Draft]
    pictures: dict[str, str]
    warnings: list[str]
