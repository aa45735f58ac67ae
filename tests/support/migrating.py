"""Making an older release's database from today's, by migrating backwards."""

from importlib import import_module
from unittest.mock import patch

from django.core.management import call_command
from django.db.migrations import RunPython


def migrate_back(app, name):
    """Pages are dropped on the way, which is why the migration itself refuses to go back."""
    (to_pages,) = import_module("campaigns.migrations.0009_documents_to_pages").Migration.operations
    with patch.object(to_pages, "reverse_code", RunPython.noop):
        call_command("migrate", app, name, verbosity=0)
