"""Start-up: the hub listens to the journal."""

from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "table"

    def ready(self) -> None:
        from campaigns import journal
        from table.live.hub import hub

        journal.subscribe(hub.wake)
