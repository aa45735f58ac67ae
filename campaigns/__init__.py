"""Campaigns, their seats, sessions and scenes, and the journal that every write goes through."""
