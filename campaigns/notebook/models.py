"""The notebook's tables, and the one rule for who may read a page."""

from typing import Self

import msgspec
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from campaigns.models.table import Campaign, Entry, Seat
from campaigns.notebook.kinds import KINDS, Details, Kind
from rules.audience import ANY_PLAYER, Actor
from rules.parts import LONGEST_NAME

LONGEST_KEY = 200  # of a folded name, which can be longer than the name
LONGEST_SOURCE = 500


class PageQuerySet(models.QuerySet["Page"]):
    def visible_to(self, viewer: Actor, *, binned: bool = False) -> Self:
        """Return the pages that a viewer may read, or else those in the viewer's bin.

        Of each, only a GM may be shown `secret`, `other_names`, the group and the relations.
        """
        pages = self.filter(binned__isnull=not binned, pending_import="")
        own = Q(author=viewer.seat)
        if binned:
            return pages.filter(own | Q(author=None) if viewer.gm else own)
        if viewer.gm:
            return pages.filter(own | Q(private=False))
        return pages.filter(own | Exists(Showing.objects.to(viewer).filter(page=OuterRef("pk"))))

    def without_texts(self) -> Self:
        return self.defer("text", "secret", "learned", "other_names")


class Page(models.Model):
    campaign = models.ForeignKey(
        Campaign, on_delete=models.CASCADE, related_name="pages", db_index=False
    )
    kind = models.CharField(max_length=20)
    title = models.CharField(max_length=LONGEST_NAME)
    other_names = models.TextField(blank=True, help_text="One a line. Only for the GM.")
    picture = models.CharField(max_length=40, blank=True)
    text = models.TextField(blank=True, help_text="Markdown, for its readers.")
    secret = models.TextField(blank=True, help_text="Markdown, only for the GM.")
    learned = models.TextField(blank=True, help_text="Markdown that the GM revealed in play.")
    stored_details = models.JSONField(default=dict, help_text="What its kind adds.")
    group = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="A scene's chapter.")
    position = models.PositiveIntegerField(default=0, help_text="A scene's order.")

    author = models.ForeignKey(
        Seat,
        null=True,
        blank=True,
        on_delete=models.RESTRICT,
        related_name="+",
        help_text="Whose own page it is. The GMs' pages have none.",
    )
    private = models.BooleanField(default=False, help_text="Only its author reads it.")
    communal = models.BooleanField(default=False, help_text="Every reader may write in it.")

    updated = models.DateTimeField(default=timezone.now)
    binned = models.DateTimeField(null=True, blank=True)
    indexed = models.BooleanField(default=False, help_text="Whether its names and links are known.")
    pending_import = models.CharField(
        max_length=64, blank=True, help_text="The import that has yet to publish it."
    )
    source = models.CharField(
        max_length=LONGEST_SOURCE, blank=True, help_text="The file that it came from."
    )
    imported = models.JSONField(default=dict, help_text="Checksums of what that file held.")
    legacy_key = models.CharField(
        max_length=40, blank=True, help_text='What an old address calls it, such as "handout-7".'
    )

    objects = PageQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(name="pages_by_kind", fields=["campaign", "kind", "title"]),
            models.Index(name="pages_by_kind_and_change", fields=["campaign", "kind", "updated"]),
            models.Index(name="pages_by_change", fields=["campaign", "updated"]),
        ]
        constraints = [
            models.CheckConstraint(name="a_page_has_a_title", condition=~Q(title="")),
            models.CheckConstraint(
                name="a_private_page_has_an_author",
                condition=Q(private=False) | Q(author__isnull=False),
            ),
            models.UniqueConstraint(
                name="legacy_keys_differ",
                fields=["campaign", "legacy_key"],
                condition=~Q(legacy_key=""),
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.campaign_id, self.pk])

    @property
    def declared(self) -> Kind:
        return KINDS[self.kind]

    @property
    def details(self) -> Details:
        return msgspec.convert(self.stored_details, self.declared.details)

    @details.setter
    def details(self, details: Details) -> None:
        # What another kind stored is kept, so that changing the kind and back loses nothing.
        self.stored_details = self.stored_details | msgspec.to_builtins(details)

    def is_public(self) -> bool:
        """Return whether it has been shown to everybody."""
        return self.showings.to(ANY_PLAYER).exists()

    @property
    def by_players(self) -> bool:
        """Whether a player can write its readers' text, in which GM-only names must not resolve."""
        return self.communal or self.author_id is not None


class ShowingQuerySet(models.QuerySet["Showing"]):
    def standing(self) -> Self:
        return self.filter(entry__undone_by=None)

    def to(self, viewer: Actor) -> Self:
        return self.standing().filter(Q(seat=None) | Q(seat=viewer.seat))


class Showing(models.Model):
    """Permission to read a page, for one seat or with none for everybody.

    One that has an `entry` lapses if that entry is undone.
    """

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="showings")
    seat = models.ForeignKey(
        Seat, null=True, blank=True, on_delete=models.CASCADE, related_name="+"
    )
    entry = models.ForeignKey(
        Entry, null=True, blank=True, on_delete=models.CASCADE, related_name="+"
    )
    after = models.PositiveIntegerField(help_text="The number of the last entry before it.")

    objects = ShowingQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Showing after entry {self.after}"


class Appearance(models.Model):
    """A scene page that was played, or a person who was met. It lapses if its entry is undone."""

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="appearances")
    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="+")
    scene = models.PositiveIntegerField(help_text="The serial of the scene.")

    def __str__(self) -> str:
        return f"Appearance in scene {self.scene}"


class Relation(models.Model):
    """A tie that the GM sets apart from any text. Only a GM may know of it."""

    class Role(models.TextChoices):
        POINTS_TO = "points-to"  # from a clue to a conclusion
        PRESENT = "present"  # from a scene to a person who arrives with it

    source = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="relations")
    target = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="relations_in")
    role = models.CharField(max_length=20, choices=Role)
    count = models.PositiveIntegerField(default=1, help_text="How many copies of a type.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="relations_differ", fields=["source", "target", "role"])
        ]

    def __str__(self) -> str:
        return self.role


class PageName(models.Model):
    """A name by which a link finds a page. Where several pages share one, the lowest rank wins."""

    class Rank(models.IntegerChoices):
        TITLE = 0
        FORMER = 1  # an earlier title that readers knew
        SECRET_FORMER = 2
        OTHER = 3

    PUBLIC = (Rank.TITLE, Rank.FORMER)
    EARLIER = (Rank.FORMER, Rank.SECRET_FORMER)

    campaign = models.ForeignKey(
        Campaign, on_delete=models.CASCADE, related_name="+", db_index=False
    )
    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="names")
    name = models.CharField(max_length=LONGEST_NAME)
    key = models.CharField(max_length=LONGEST_KEY, help_text="The name, folded.")
    rank = models.PositiveSmallIntegerField(choices=Rank)

    class Meta:
        indexes = [models.Index(name="pages_by_name", fields=["campaign", "key"])]

    def __str__(self) -> str:
        return self.name


class Link(models.Model):
    """A `[[link]]` in a page. A GM's keeps the `target` that it first found, through any rename.

    A link that a player can write has no target, and is resolved for each viewer.
    """

    campaign = models.ForeignKey(
        Campaign, on_delete=models.CASCADE, related_name="+", db_index=False
    )
    source = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="links")
    key = models.CharField(max_length=LONGEST_KEY, help_text="The name in it, folded.")
    gm_only = models.BooleanField(help_text="Whether it is in the GM's text.")
    by_players = models.BooleanField(default=False)
    target = models.ForeignKey(
        Page, null=True, blank=True, on_delete=models.SET_NULL, related_name="links_in"
    )

    class Meta:
        indexes = [models.Index(name="links_by_name", fields=["campaign", "key"])]

    def __str__(self) -> str:
        return self.key


class Word(models.Model):
    """A word in a page, for search and completion.

    It is stored as bytes, which every database sorts alike, so the words that start with a prefix
    are one range of the index.
    """

    class Scope(models.IntegerChoices):
        TITLE = 0
        OTHER_NAMES = 1
        READERS = 2
        GM = 3

    campaign = models.ForeignKey(
        Campaign, on_delete=models.CASCADE, related_name="+", db_index=False
    )
    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="words")
    scope = models.BigIntegerField(help_text="A Scope, or minus the seat of a private comment.")
    key = models.BinaryField(help_text="The word, folded, in UTF-8.")

    class Meta:
        indexes = [models.Index(name="pages_by_word", fields=["campaign", "scope", "key", "page"])]

    def __str__(self) -> str:
        return bytes(self.key).decode(errors="ignore")


class Attachment(models.Model):
    """A picture that a page may show. Several pages can share one file."""

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="attachments")
    name = models.CharField(max_length=40, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="attachments_differ", fields=["page", "name"])]

    def __str__(self) -> str:
        return self.name


class Version(models.Model):
    """An earlier state of one of a page's texts."""

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="versions")
    field = models.CharField(max_length=10)
    text = models.TextField()
    replaced = models.DateTimeField(default=timezone.now)
    replaced_by = models.ForeignKey(Seat, on_delete=models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return f"{self.field} until {self.replaced:%Y-%m-%d %H:%M}"


class CommentQuerySet(models.QuerySet["Comment"]):
    def visible_to(self, viewer: Actor) -> Self:
        """Return those that a viewer may read, provided that the viewer may read their page."""
        return self.filter(Q(private=False) | Q(seat=viewer.seat)).exclude(text="")


class Comment(models.Model):
    """A reader's note on a page. Each seat can have a private one and one for the party."""

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="comments")
    seat = models.ForeignKey(Seat, on_delete=models.RESTRICT, related_name="+")
    private = models.BooleanField()
    text = models.TextField(blank=True)

    objects = CommentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="comments_differ", fields=["page", "seat", "private"])
        ]

    def __str__(self) -> str:
        return self.text
