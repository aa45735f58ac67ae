"""Gzip middleware that skips responses which are already compressed."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware import gzip

ALREADY_COMPRESSED = ("application/zip", "image/webp", "font/woff2")


class GZipMiddleware(gzip.GZipMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        """Strip the weak ETag prefix that gzip adds, so that WhiteNoise recognises the ETag."""
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # A static file's 304 is an empty stream, and compressing it would give it a body.
        if response.status_code == 304 or response.get("Content-Type", "").startswith(
            ALREADY_COMPRESSED
        ):
            return response
        return super().process_response(request, response)
