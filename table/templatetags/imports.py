"""The template tag that shows an import which its user has left running."""

from django import template
from django.contrib.auth.models import AnonymousUser, User

from table.transfer import progress

register = template.Library()


@register.inclusion_tag("table/running_import.html")
def running_import(user: User | AnonymousUser) -> dict[str, str]:
    return {"token": progress.import_to_show(user.pk) if user.pk else ""}
