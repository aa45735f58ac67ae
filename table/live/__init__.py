"""Live updates: the open event streams, and what is sent down each."""
