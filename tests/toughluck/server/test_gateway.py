"""Requests that arrive slowly, in pieces, in part, or too large."""

import io
import re
import socket

import pytest
from PIL import Image

from campaigns.pictures import MOST_BYTES, TOO_HEAVY
from tests.support.accounts import account
from tests.support.servers.server import PATIENCE
from tests.support.servers.wire import client, numbers_in
from toughluck.server.queues import THREADS
from toughluck.server.uploads import (
    LARGEST_BODY,
    LARGEST_PICTURE,
    MIB,
    RequestRejected,
    UploadSlots,
    upload_limit_for,
)


@pytest.fixture
def player(shared, visit):
    return visit(shared.links("Player")[0])


def test_slow_uploads_block_no_roll_and_count_once_they_are_whole(player):
    form = player.roll_form("Is this the slow one?")
    uploads = [player.begin_roll(len(form), form[:-5]) for _ in range(THREADS * 3)]

    assert player.roll() == player.cursor + 1

    uploads[0].sendall(form[-5:])
    assert uploads[0].recv(4096).startswith(b"HTTP/1.1 204")
    assert "Is this the slow one?" in player.log()


def test_a_chunked_body_arrives_whole(player):
    form = player.roll_form("Did every last piece of this arrive?")
    reply = player.post_roll(form[at : at + 7] for at in range(0, len(form), 7))
    assert reply.request.headers["Transfer-Encoding"] == "chunked"
    assert reply.status_code == 204
    assert "Did every last piece of this arrive?" in player.log()


def test_half_a_post_is_not_stored(player):
    form = player.roll_form("Halfway there, or all the way?")
    upload = player.begin_roll(len(form), form[:-10])  # what did arrive would make a lawful roll
    upload.shutdown(socket.SHUT_WR)
    assert upload.recv(4096) == b""

    assert player.roll() == player.cursor + 1
    assert "Halfway" not in player.log()


@pytest.mark.parametrize("frame", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_a_body_over_the_limit_gets_413_and_one_at_the_limit_is_a_roll(player, frame):
    form = player.roll_form(padding="")

    refused = player.post_roll(frame(form.ljust(LARGEST_BODY + 1, b"x")))
    assert (refused.status_code, refused.text) == (413, "That is too much to send at once.")

    assert player.post_roll(frame(form.ljust(LARGEST_BODY, b"x"))).status_code == 204
    assert numbers_in(player.log())[0] == player.cursor + 1


def heavy_picture(size):
    """A red JPEG whose pixels come last, after comments, so that only the whole file shows them."""
    out = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(out, "JPEG")
    start, rest = out.getvalue()[:2], out.getvalue()[2:]
    comment = b"\xff\xfe\xff\xff".ljust(2 + 0xFFFF, b"x")
    comments, spare = divmod(size - len(start + rest), len(comment))
    return start + comment * comments + b"\xff" * spare + rest


def test_a_picture_of_20_mb_arrives_whole_and_one_byte_more_is_refused_in_words(player):
    def send(size):
        files = {"picture": ("portrait.jpg", heavy_picture(size))}
        return player.http.post(player.url.join("picture/"), files=files)

    assert send(MOST_BYTES).status_code == 204
    address = re.search(r'src="([^"]+\.webp[^"]*)"', player.http.get(player.url).text)[1]
    served = Image.open(io.BytesIO(player.http.get(player.url.join(address)).content))
    assert served.getpixel((7, 7)) == pytest.approx((255, 0, 0), abs=8)

    refused = send(MOST_BYTES + 1)
    assert (refused.status_code, refused.text) == (422, TOO_HEAVY)


def test_even_a_pictures_address_takes_only_so_much_and_no_other_takes_a_picture(player):
    refused = player.http.post(player.url.join("picture/"), content=bytes(LARGEST_PICTURE + 1))
    assert (refused.status_code, refused.text) == (413, TOO_HEAVY)

    disguised = player.roll_url.copy_with(query=b"next=/picture/")
    assert player.http.post(disguised, content=bytes(LARGEST_BODY + 1)).status_code == 413


@pytest.fixture
def promise(player):
    """Send only the head of an upload. Gives the status, which is 100 if the body is wanted."""
    lines = []

    def promise(path, length, cookies=player.http.cookies):
        head = [
            f"POST {player.url.join(path).path} HTTP/1.1",
            f"Host: {player.url.netloc.decode()}",
            f"Cookie: {'; '.join(map('='.join, cookies.items()))}",
            f"Content-Length: {length}",
            "Expect: 100-continue",
        ]
        lines.append(socket.create_connection((player.url.host, player.url.port), PATIENCE))
        lines[-1].sendall("\r\n".join([*head, "", ""]).encode())
        return int(lines[-1].recv(4096).split()[1])

    yield promise
    for line in lines:
        line.close()


def test_a_large_body_is_refused_before_it_is_sent_unless_its_sender_belongs(player, promise):
    character = player.table.join("characters/import/")
    assert promise("picture/", LARGEST_PICTURE + 1) == promise(character, 9 * MIB) == 413
    assert promise("picture/", MIB, {}) == promise(character, MIB, {}) == 404
    assert promise("/campaigns/999/characters/import/", MIB) == 404
    assert promise("/campaigns/import/", MIB) == 403
    assert promise(character, 8 * MIB) == 100

    chunked = client().post(player.url.join("picture/"), content=iter([bytes(MIB)]))
    assert (chunked.status_code, chunked.text) == (404, "This browser has no seat at that table.")


def test_an_account_may_send_one_archive_of_2_gib_at_a_time(shared, promise):
    with client() as host:
        link = host.get(shared.links("Create the first account")[0]).url
        host.post(link, data=account(), headers={"X-CSRFToken": host.cookies["toughluck_csrf"]})
    sizes = (2049 * MIB, 2048 * MIB, MIB)
    assert [promise("/campaigns/import/", size, host.cookies) for size in sizes] == [413, 100, 429]


def test_one_seats_uploads_hold_up_neither_a_roll_nor_another_seat(shared, visit, promise):
    hog = visit(shared.links("Player")[1])
    assert [promise("picture/", MIB, hog.http.cookies) for _ in range(5)] == [*[100] * 4, 429]
    assert promise("picture/", MIB) == 100
    assert hog.roll()


def test_only_so_many_uploads_are_held_at_once_whoever_sends_them():
    arrivals, archives = UploadSlots(), upload_limit_for("/game/campaigns/import/")
    for _ in range(2):
        with arrivals.place(archives, 1), arrivals.place(archives, 2):
            third = arrivals.place(archives, 3)
            with pytest.raises(RequestRejected, match="all that it can"), third:
                pass


@pytest.mark.parametrize(
    "file", ["css/theme.css", "vendor/spectral/spectral-latin-600-normal.woff2"]
)
def test_a_static_file_that_has_not_changed_is_not_sent_again(player, file):
    url = player.table.join(f"/static/{file}")
    again = player.http.get(url, headers={"If-None-Match": player.http.get(url).headers["ETag"]})
    assert (again.status_code, again.content) == (304, b"")
    assert "Content-Encoding" not in again.headers
