"""Running the real program as a child process, and talking to it."""
