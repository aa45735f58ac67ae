"""The HTTP server: starting it, its processes, and the ASGI gateway in front of Django."""
