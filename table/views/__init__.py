"""The table's pages and actions."""
