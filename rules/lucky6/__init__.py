"""Lucky 6: one die decides, and every factor adds another to choose it from."""
