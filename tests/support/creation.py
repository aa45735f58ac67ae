"""Filling in the forms that make a campaign or a character."""

from django.urls import resolve, reverse

from campaigns.models import Campaign


def create(person, typed):
    response = person.submit(person.url("new-character"), typed)
    if response.status_code == 302:
        person.character = person.seat.characters.latest("pk").pk
    return response


ATTRIBUTES = ("class", "brains", "brawn", "reflex")
WORDS = {
    "name": "Noor",
    "horror-occupation": "radio operator",
    "horror-hobby": "knots",
    "horror-weakness": "vain",
    "horror-terror": "gulls",
}


def placed(*scores):
    return {f"horror-{each}": str(n) for each, n in zip(ATTRIBUTES, scores, strict=True) if n}


NEW = reverse("new-campaign")


def founded(response):
    return Campaign.objects.get(pk=resolve(response.url).kwargs["campaign_id"])
