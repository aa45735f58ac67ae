"""What each template is told."""

from table.contexts import papers, play
from table.screens import Region
from table.view import Context, View


def given_to(view: View, region: Region) -> Context:
    """The part that is worked out each time, to see whether the region needs drawing again."""
    return papers.context(view, region) | play.of_the_moment(view, region.name, region.character)


def for_region(view: View, region: Region, given: Context) -> Context:
    """The rest may read only the view's table and seats."""
    who = None if region.character is None else view.table.character(region.character)
    return view.basics() | {"who": who} | play.context(view, region.name, who, given) | given
