"""Middleware for the public URL, proxies, compression and outages."""
