"""Backups: one zip of the database, the pictures and the secret key, for either database."""
