"""The pages and actions that need no game rules."""
