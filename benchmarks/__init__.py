"""`./run bench`: the real server on loopback, measured beside the least that could do its job."""
