"""Accounts: signing up and in, and the host's page."""
