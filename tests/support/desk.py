"""What the cast does away from the dice: writing, handing out, searching and recapping."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.models import Recap
from tests.support.cast import Person, nothing_written
from tests.support.markup import read


def done(response):
    assert response.status_code == 204, f"{response.status_code}: {response.text}"


def refused(send, /, *args, **fields):
    """The status and the words of an answer that changed nothing."""
    with nothing_written():
        response = send(*args, **fields)
    return response.status_code, response.text


def write(person, address, text, base=""):
    response = person.reword(f"paper.{address}", text, base)
    assert response.status_code == 200, f"{response.status_code}: {response.text}"
    return response.json()["text"]


def field_in(page, address):
    """What a self-saving field holds, or None if the page has no such field."""
    field = page.by_id(f"field-paper.{address}")
    return field and field.value


def seated(cast, name, role):
    assert cast.gm.post("add-seat", name=name, role=role).status_code == 200
    return Person(cast, cast.campaign, cast.campaign.seats.get(name=name)).sit_down()


def handout(cast, title, text="", **fields):
    done(cast.gm.post("add-handout", title=title, **fields))
    number = cast.campaign.pages.latest("pk").pk
    if text:
        write(cast.gm, f"handout.{number}.text", text)
    return number


def show(cast, number, *people):
    """To these people, or else to everybody."""
    whom = {"seats": [each.seat.pk for each in people]} if people else {"everybody": "yes"}
    done(cast.gm.post("show-handout", number, **whom))


def plan(cast, title, *npcs, **texts):
    done(cast.gm.post("add-plan", title=title))
    number = cast.campaign.pages.latest("pk").pk
    for field, text in texts.items():
        write(cast.gm, f"plan.{number}.{field}", text)
    for npc in npcs:
        done(cast.gm.post("plan-npc", number, **npc))
    return number


def name_scene(cast, title):
    assert cast.gm.reword(f"scene.{cast.now.scene}..title", title).status_code == 200


def recap_parts(cast, number=1):
    """By the name of the seat that each is for, or else "everyone" or "gm"."""
    parts = Recap.objects.filter(session__campaign=cast.campaign, session__number=number)
    return {part.confidant.name if part.confidant else part.circle: part for part in parts}


def rewrite(cast, part, text):
    write(cast.gm, f"recap.{part.pk}.text", text, base=part.text)


def publish(cast, number=1):
    done(cast.gm.post("publish-recap", number, published="yes"))


def hits(person, query):
    """The search page's results, without the form that repeats the query."""
    response = person.get("search", q=query)
    assert response.status_code == 200, f"{response.status_code}: {response.text}"
    return [hit for found in read(response).by_class("hits") for hit in found.all("li")]


def saved(image, kind="PNG", **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def upload(person, route, of, content=None, name="picture.png"):
    content = saved(Image.new("RGB", (8, 8), "teal")) if content is None else content
    return person.post(route, of, picture=SimpleUploadedFile(name, content))
