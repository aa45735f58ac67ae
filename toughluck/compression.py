"""Compressing what gains by it."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware import gzip

PACKED_ALREADY = ("application/zip", "image/webp", "font/woff2")


class GZipMiddleware(gzip.GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(PACKED_ALREADY):
            return response
        return super().process_response(request, response)
