"""Sending one message to a webhook, and reading Discord's answer."""

import math
import ssl
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from django.conf import settings

from rolls.discord import addresses
from rules.refusal import Refusal

if TYPE_CHECKING:  # it takes up to 5 MB, which a server without webhooks can spare
    import httpx

# Discord's limits. With one embed to a message, its limit of 6,000 in all can't be reached.
LONGEST_CONTENT = 2000
LONGEST_TITLE = 256
LONGEST_DESCRIPTION = 4096
MOST_PICTURE_BYTES = 8 * 1024 * 1024

TIMEOUT_SECONDS = 10.0
USUAL_WAIT_SECONDS = 5.0  # after a 429 that names no time
LONGEST_WAIT_SECONDS = 24 * 60 * 60
ACCENT = 0xE6B450

# Discord's codes for a fault in the channel, which would fail every other message too.
_CHANNEL_FAULTS = {
    10003: "Discord knows no such thread. Check the number after thread_id= in the address.",
    50083: "That thread is archived. Open it again in Discord.",
    160005: "That thread is locked. Unlock it in Discord.",
    220001: "That channel is a forum. Paste the address again with ?thread_id= and the ID of one "
    "of its posts at the end.",
}


class Embed(NamedTuple):
    title: str
    description: str
    picture: bytes = b""  # WebP


class Message(NamedTuple):
    content: str
    embed: Embed | None = None


class Status(Enum):
    SENT = auto()
    LIMITED = auto()  # try again after `wait`
    FAILED = auto()  # try again later
    REJECTED = auto()  # this message will never be accepted, but others may
    GONE = auto()  # nothing will ever be accepted at this address


@dataclass(frozen=True)
class Result:
    """What came of a request.

    `problem` is for the GM. It never quotes an error or a reply, which could hold the address.
    """

    status: Status
    problem: str = ""
    wait: float = 0  # seconds in which nothing more may be sent


class _ErrorBody(msgspec.Struct):
    code: int = 0
    retry_after: float | None = None


def send(address: str, message: Message) -> Result:
    """Post a message, and wait until Discord has stored it. No redirect is followed."""
    import httpx

    try:
        # Check it again, since the host may have changed the base, or restored another's backup.
        url = httpx.URL(addresses.checked(address, settings.DISCORD_BASE))
    except Refusal:
        return Result(Status.FAILED, "This server's host no longer allows that address.")
    try:
        response = httpx.post(
            url.copy_set_param("wait", "true"),
            headers={"User-Agent": f"ToughLuck/{version('toughluck')}"},
            timeout=TIMEOUT_SECONDS,
            follow_redirects=False,
            trust_env=False,
            verify=_tls_context(),
            **_body(message),
        )
    except httpx.TimeoutException:
        return Result(Status.FAILED, "Discord did not answer in time.")
    except httpx.HTTPError:
        return Result(Status.FAILED, "The server can't reach Discord. It may have no internet.")
    return _result(response)


@cache
def _tls_context() -> ssl.SSLContext:
    import httpx

    return httpx.create_ssl_context()


def _body(message: Message) -> dict[str, Any]:
    payload: dict[str, Any] = {"content": message.content, "allowed_mentions": {"parse": []}}
    if embed := message.embed:
        fields = {"title": embed.title, "description": embed.description, "color": ACCENT}
        payload["embeds"] = [{name: value for name, value in fields.items() if value}]
        if 0 < len(embed.picture) <= MOST_PICTURE_BYTES:
            payload["embeds"][0]["image"] = {"url": "attachment://picture.webp"}
            return {
                "data": {"payload_json": msgspec.json.encode(payload).decode()},
                "files": {"files[0]": ("picture.webp", embed.picture, "image/webp")},
            }
    return {"json": payload}


def _result(response: "httpx.Response") -> Result:
    status, headers, body = response.status_code, response.headers, _ErrorBody()
    if response.is_success:
        spent = headers.get("X-RateLimit-Remaining") == "0"
        wait = _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0
        return Result(Status.SENT, wait=wait)
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        body = msgspec.json.decode(response.content, type=_ErrorBody)
    if status == 429:
        wait = _seconds(body.retry_after, headers.get("Retry-After"))
        return Result(Status.LIMITED, "Discord asked for fewer posts for a while (429).", wait)
    if status in (401, 404):
        advice = _CHANNEL_FAULTS.get(body.code, "It was deleted, or its address is incomplete.")
        return Result(Status.GONE, f"Discord doesn't know this webhook ({status}). {advice}")
    if body.code in _CHANNEL_FAULTS:
        return Result(Status.FAILED, _CHANNEL_FAULTS[body.code])
    if status in (400, 413):
        code = f", code {body.code}" if body.code else ""
        return Result(Status.REJECTED, f"Discord refused a post ({status}{code}). It was left out.")
    return Result(Status.FAILED, f"Discord answered with an error ({status}).")


def _seconds(*candidates: float | str | None) -> float:
    """Return the first of these that is a time to wait."""
    for each in candidates:
        with suppress(ValueError):
            if each is not None and not math.isnan(seconds := float(each)) and seconds >= 0:
                return min(seconds, LONGEST_WAIT_SECONDS)
    return USUAL_WAIT_SECONDS
