"""The notebook's pages and actions."""
