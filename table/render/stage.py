"""Loading what the screens show of the notebook for the present scene and the people in it."""

import re
from collections import defaultdict
from html import unescape

from django.db.models import Exists, OuterRef, Q
from django.utils.html import strip_tags
from django.utils.text import Truncator
from msgspec import Struct

from campaigns.models import Campaign
from campaigns.notebook import clues, kinds, rendering
from campaigns.notebook.clues import PageRef
from campaigns.notebook.models import Appearance, Page, PageQuerySet, Relation, Showing
from campaigns.text import markdown
from campaigns.web.fields import LARGEST_ID
from rules.audience import ANY_PLAYER, Actor
from table.play.staging import page_being_played, person_in

MOST_LISTED = 30  # of each kind of page that a scene links to
LONGEST_EXCERPT = 200
_PARAGRAPH = re.compile("<p[ >].*?</p>", re.DOTALL)

# It is nobody's seat, but without one a text's dice and tables could not be rolled.
_ANY_GM = Actor(LARGEST_ID, gm=True)


class PersonInfo(Struct, frozen=True):
    """The page of an NPC on stage. `public` says that everybody may read it."""

    id: int
    title: str
    public: bool
    never_fights: bool
    text: str
    secret: str


class Setting(Struct, frozen=True):
    """The page of the scene being played, for as long as everybody may read it."""

    id: int
    title: str
    picture: str


class Offer(Struct, frozen=True):
    id: int
    title: str
    is_type: bool


class Prop(Struct, frozen=True):
    """A clue or a handout. It is found once any player has it."""

    id: int
    title: str
    found: bool
    shown_to_all: bool
    conclusions: list[clues.Progress]


class Script(Struct, frozen=True):
    """What the GM has prepared for the scene being played. The texts are HTML."""

    id: int
    picture: str
    text: str
    secret: str
    props: list[Prop]


class Stage(Struct, frozen=True):
    """What the notebook adds to the present scene.

    `people` are by the id of their NPC. Only `setting` and a public page are for players.
    """

    people: dict[int, PersonInfo]
    next_scenes: list[PageRef]
    has_scenes: bool
    setting: Setting | None = None
    script: Script | None = None
    offers: list[Offer] = []


def load_stage(campaign: Campaign) -> Stage:
    page, people = page_being_played(campaign), _people(campaign)
    scenes = campaign.pages.visible_to(_ANY_GM).filter(kind=kinds.SCENE.key)
    if page is None:
        return Stage(people, _next_in_order(scenes), scenes.exists())
    linked = campaign.pages.visible_to(_ANY_GM).filter(
        Q(pk__in=page.links.values("target")) | Q(pk__in=page.relations.values("target"))
    )
    linked = linked.exclude(pk=page.pk).without_texts().order_by("position", "title")
    ways_on = linked.filter(kind=kinds.SCENE.key).values_list("pk", "title")[:MOST_LISTED]
    # `strip` gives a plain string, which a cache of documents can measure.
    text, secret = (
        rendering.render_field(page, field, _ANY_GM).strip() for field in ("text", "secret")
    )
    return Stage(
        people,
        [PageRef(*row) for row in ways_on]
        or _next_in_order(scenes.filter(position__gt=page.position)),
        has_scenes=True,
        setting=Setting(page.pk, page.title, page.picture) if page.is_public() else None,
        script=Script(page.pk, page.picture, text, secret, _props(linked)),
        offers=[
            Offer(each.pk, each.title, person_in(each).is_type)
            for each in linked.filter(kind=kinds.PERSON.key)[:MOST_LISTED]
        ],
    )


def _next_in_order(scenes: PageQuerySet) -> list[PageRef]:
    """Return the first of these scenes that has not been played, if there is one."""
    played = Appearance.objects.filter(page=OuterRef("pk"), entry__undone_by=None)
    waiting = scenes.filter(~Exists(played)).order_by("position", "pk")
    return [PageRef(*row) for row in waiting.values_list("pk", "title")[:1]]


def _people(campaign: Campaign) -> dict[int, PersonInfo]:
    on_stage = campaign.characters.filter(offstage=False, page__isnull=False)
    page_ids = dict(on_stage.values_list("pk", "page"))
    if not page_ids:
        return {}
    pages = Page.objects.visible_to(_ANY_GM).filter(pk__in=set(page_ids.values()))
    public = set(pages.visible_to(ANY_PLAYER).values_list("pk", flat=True))
    found = {
        page.pk: PersonInfo(
            page.pk,
            page.title,
            page.pk in public,
            page.declared is kinds.PERSON and person_in(page).never_fights,
            _excerpt(page.text),
            _excerpt(page.secret),
        )
        for page in pages.defer("learned", "other_names")
    }
    return {npc: found[page] for npc, page in page_ids.items() if page in found}


def _excerpt(text: str) -> str:
    """Return a text's first paragraph as plain words. Whole lines are parsed, to cut no link."""
    end = text.find("\n", 2 * LONGEST_EXCERPT)
    paragraph = _PARAGRAPH.search(markdown.rendered(text if end < 0 else text[:end]))
    words = unescape(strip_tags(paragraph[0].replace("<br>", " "))).split() if paragraph else []
    return Truncator(" ".join(words)).chars(LONGEST_EXCERPT)


def _props(linked: PageQuerySet) -> list[Prop]:
    props = list(linked.filter(kind__in=(kinds.CLUE.key, kinds.HANDOUT.key))[:MOST_LISTED])
    if not props:
        return []
    readers = set(Showing.objects.standing().filter(page__in=props).values_list("page", "seat"))
    found = {page for page, _ in readers}
    public = {page for page, seat in readers if not seat}
    relations = Relation.objects.filter(
        source__in=props,
        role=Relation.Role.POINTS_TO,
        target__kind=kinds.CONCLUSION.key,
        target__binned=None,
    )
    conclusions = Page.objects.filter(pk__in=relations.values("target")).without_texts()
    pointed_to: dict[int, list[clues.Progress]] = defaultdict(list)
    for progress in clues.progress_of(list(conclusions.order_by("title")[:MOST_LISTED])):
        for clue in progress.clues:
            pointed_to[clue.id].append(progress)
    return [
        Prop(each.pk, each.title, each.pk in found, each.pk in public, pointed_to[each.pk])
        for each in props
    ]
