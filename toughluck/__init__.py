"""The Django project: settings, URLs, the server, accounts, backups and the command line."""
