"""Start-up: the hub listens to the journal, and NPCs follow their pages."""

from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "table"

    def ready(self) -> None:
        from campaigns import journal
        from campaigns.notebook import pages
        from table.live.hub import hub
        from table.play import people

        journal.subscribe(hub.wake)
        pages.subscribe(people.follow_page)
