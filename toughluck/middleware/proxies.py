"""Restoring a request to what the browser sent, on the word of a named proxy and of no other."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest
from django.urls import is_valid_path

SAID = ("FOR", "HOST", "PREFIX", "PROTO")


@dataclass(frozen=True)
class Hop:
    """Whoever connected to this server, and what their forwarded headers said."""

    address: str
    named: bool
    forwards: bool
    scheme: str
    prefix: str | None
    path: str  # as it arrived


def restore(request: HttpRequest) -> Hop:
    meta = request.META
    said = {name: meta.pop(f"HTTP_X_FORWARDED_{name}", "") for name in SAID}
    peer = address_in(meta.get("REMOTE_ADDR", ""))
    hop = Hop(
        address=str(peer or ""),
        named=_is_proxy(peer),
        forwards=any(said.values()),
        scheme=_first(said["PROTO"]).lower(),
        prefix=_first(said["PREFIX"]).rstrip("/") if said["PREFIX"] else None,
        path=request.path_info,
    )
    meta["REMOTE_ADDR"] = hop.address
    if hop.named:
        meta["REMOTE_ADDR"] = _visitor(said["FOR"]) or hop.address
        if hop.scheme in ("http", "https"):
            meta["wsgi.url_scheme"] = hop.scheme
        if said["HOST"]:
            meta["HTTP_HOST"] = _first(said["HOST"])
    if settings.SUB_PATH:
        _put_under(request, settings.SUB_PATH)
    return hop


def address_in(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the port, and a socket of both families maps IPv4 into IPv6."""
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


def _visitor(chain: str) -> str:
    """Each proxy appends whom it heard from, so only what named ones appended is believed."""
    address = None
    for link in reversed(chain.split(",")):
        if not _is_proxy(address := address_in(link)):
            break
    return str(address or "")


def _put_under(request: HttpRequest, sub_path: str) -> None:
    path = request.path_info
    # A stripped path can start like the sub-path too, if that is named like one of our pages.
    if not f"{path}/".startswith(f"{sub_path}/") or (
        is_valid_path(sub_path + path) and not is_valid_path(path)
    ):
        request.path = request.path_info = sub_path + path
    prefer_own_cookies(request)


def prefer_own_cookies(request: HttpRequest) -> None:
    """Of two with one name a browser sends the sub-path's first, and Django keeps the last."""
    if cookies := request.META.get("HTTP_COOKIE"):
        request.META["HTTP_COOKIE"] = ";".join(reversed(cookies.split(";")))
