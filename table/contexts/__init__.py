"""What each template is told."""

from table.contexts import papers, play
from table.screens import Region
from table.view import Context, View


def for_region(view: View, region: Region) -> Context:
    who = None if region.character is None else view.table.character(region.character)
    own = play.context(view, region.name, who) | papers.context(view, region)
    return view.basics() | {"who": who} | own
