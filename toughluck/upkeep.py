"""What a server does for its data as it starts, and while it runs."""

from django.core.management import call_command


def migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0)


def keep_daily_backups() -> None:
    """Called once for each `serve`, in its first process."""
