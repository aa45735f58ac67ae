"""Making moves: loading a campaign's table, playing on it, and saving the outcome."""
