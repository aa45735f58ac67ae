"""Applies X-Forwarded headers to a request, but only those from a trusted proxy."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest
from django.urls import is_valid_path

FORWARDED_HEADERS = ("FOR", "HOST", "PREFIX", "PROTO")


@dataclass(frozen=True)
class Hop:
    """The direct peer of this server, and the values of its X-Forwarded headers."""

    address: str
    named: bool  # whether TOUGHLUCK_PROXY names it, and so it is trusted
    forwards: bool
    scheme: str
    prefix: str | None
    path: str  # as it arrived


def restore(request: HttpRequest) -> Hop:
    """Rewrite the request to what the browser sent, and return the peer that delivered it."""
    meta = request.META
    forwarded = {name: meta.pop(f"HTTP_X_FORWARDED_{name}", "") for name in FORWARDED_HEADERS}
    peer = address_in(meta.get("REMOTE_ADDR", ""))
    hop = Hop(
        address=str(peer or ""),
        named=_is_proxy(peer),
        forwards=any(forwarded.values()),
        scheme=_first(forwarded["PROTO"]).lower(),
        prefix=_first(forwarded["PREFIX"]).rstrip("/") if forwarded["PREFIX"] else None,
        path=request.path_info,
    )
    meta["REMOTE_ADDR"] = hop.address
    if hop.named:
        meta["REMOTE_ADDR"] = _client_address(forwarded["FOR"]) or hop.address
        if hop.scheme in ("http", "https"):
            meta["wsgi.url_scheme"] = hop.scheme
        if forwarded["HOST"]:
            meta["HTTP_HOST"] = _first(forwarded["HOST"])
    if settings.SUB_PATH:
        _add_sub_path(request, settings.SUB_PATH)
    return hop


def address_in(text: str) -> IPv4Address | IPv6Address | None:
    """Parse an IP address, or return None.

    Some proxies add a port, and a dual-stack socket maps IPv4 into IPv6. Both are undone.
    """
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:
        text = text[1:].partition("]")[0] if text[0] == "[" else text.partition(":")[0]
    with suppress(ValueError):
        address = ip_address(text.partition("%")[0])
        return getattr(address, "ipv4_mapped", None) or address
    return None


def _is_proxy(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in network for network in settings.PROXIES)


def _first(header: str) -> str:
    return header.partition(",")[0].strip()


def _client_address(chain: str) -> str:
    """Return the last address in X-Forwarded-For that is not a trusted proxy.

    Each proxy appends its own peer, so anything before that address could be forged.
    """
    address = None
    for link in reversed(chain.split(",")):
        if not _is_proxy(address := address_in(link)):
            break
    return str(address or "")


def _add_sub_path(request: HttpRequest, sub_path: str) -> None:
    path = request.path_info
    # A stripped path can also start with the sub-path, if one of our pages has the same name.
    if not f"{path}/".startswith(f"{sub_path}/") or (
        is_valid_path(sub_path + path) and not is_valid_path(path)
    ):
        request.path = request.path_info = sub_path + path
    prefer_own_cookies(request)


def prefer_own_cookies(request: HttpRequest) -> None:
    """Reverse the cookies, so that the sub-path's wins over another with the same name.

    A browser sends the sub-path's cookie first, and Django keeps the last.
    """
    if cookies := request.META.get("HTTP_COOKIE"):
        request.META["HTTP_COOKIE"] = ";".join(reversed(cookies.split(";")))
