"""The ASGI entry point."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "toughluck.settings")
_django = get_wsgi_application()

from toughluck.server.gateway import Gateway  # noqa: E402 (it needs Django set up)

application = Gateway(_django)
