"""Characters and campaigns as files, which another server can read."""
