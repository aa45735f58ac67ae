"""The database as a whole: its schema version, locks, checkpoint and recovery."""
