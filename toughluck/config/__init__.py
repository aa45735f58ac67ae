"""Configuration: environment variables, the data directory, logging and network addresses."""
