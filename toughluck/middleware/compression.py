"""Compressing what gains by it."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware import gzip

PACKED_ALREADY = ("application/zip", "image/webp", "font/woff2")


class GZipMiddleware(gzip.GZipMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        """Packing makes a file's tag a weak one, by which WhiteNoise would not know it again."""
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # A static file's 304 is an empty stream, which packing would give a body.
        if response.status_code == 304 or response.get("Content-Type", "").startswith(
            PACKED_ALREADY
        ):
            return response
        return super().process_response(request, response)
