"""What a table writes down beside the game: notes, handouts, plans, recaps, lines and veils."""

from collections.abc import Collection
from typing import Self

import msgspec
from django.db import models

from campaigns.models.table import Campaign, Entry, Seat, Session
from campaigns.models.visibility import AudienceModel
from rules.audience import Actor


class Note(AudienceModel):
    """A note. Its `topic` is "premise", "gm", "party", "seat-<id>" or "character-<id>"."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="notes")
    topic = models.CharField(max_length=40)
    text = models.TextField(blank=True)

    class Meta(AudienceModel.Meta):
        constraints = [
            *AudienceModel.Meta.constraints,
            models.UniqueConstraint(name="one_note_on_each_topic", fields=["campaign", "topic"]),
        ]

    def __str__(self) -> str:
        return self.topic


class HandoutQuerySet(models.QuerySet["Handout"]):
    def visible_to(self, viewer: Actor) -> Self:
        """Return the handouts for which `Handout.shown_to` is true."""
        if viewer.gm:
            return self
        own = Handout.readers.through.objects.filter(seat=viewer.seat).values("handout")
        return self.filter(models.Q(public=True) | models.Q(pk__in=own))


class Handout(models.Model):
    """A text or picture for players. It can have several readers, so is no `AudienceModel`."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="handouts")
    title = models.CharField(max_length=80)
    text = models.TextField(blank=True, help_text="Markdown.")
    picture = models.CharField(max_length=40, blank=True)
    clue = models.BooleanField(default=False)
    public = models.BooleanField(default=False)
    readers = models.ManyToManyField(Seat, blank=True, related_name="+")
    showings = models.JSONField(
        default=dict, help_text='The entry before each showing, by its reader\'s seat or "all".'
    )

    objects = HandoutQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(name="a_handout_has_a_title", condition=~models.Q(title=""))
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def kind(self) -> str:
        return "clue" if self.clue else "handout"

    def reached(self, viewer: Actor) -> int:
        """Return the number of the entry after which this viewer was first shown the handout.

        It reveals nothing about when other readers were shown it.
        """
        when: int = self.showings.get(str(viewer.seat), self.showings.get("all", 0))
        return when

    def shown_to(self, viewer: Actor, readers: Collection[int] | None = None) -> bool:
        """Return whether the viewer may see it. Pass its `readers`, if loaded, to save a query."""
        if viewer.gm or self.public:
            return True
        return viewer.seat in ([s.pk for s in self.readers.all()] if readers is None else readers)


class PlannedNpc(msgspec.Struct, frozen=True):
    """An NPC in a prepared scene.

    `name` may include a count. `fields` holds what each game's new-NPC form posts.
    """

    id: int
    name: str
    notes: str
    fields: dict[str, str]


class Plan(models.Model):
    """A scene that the GM has prepared. No player is ever shown one."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="plans")
    title = models.CharField(max_length=80)
    traits = models.TextField(blank=True, help_text="One a line.")
    notes = models.TextField(blank=True)
    stored_npcs = models.JSONField(default=list)
    entry = models.ForeignKey(
        Entry, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    scene = models.PositiveIntegerField(default=0, help_text="The serial of the one it became.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def played(self) -> bool:
        return self.entry is not None and self.entry.undone_by is None

    @property
    def trait_names(self) -> tuple[str, ...]:
        return tuple(filter(None, (" ".join(line.split()) for line in self.traits.splitlines())))

    @property
    def npcs(self) -> tuple[PlannedNpc, ...]:
        return msgspec.convert(self.stored_npcs, tuple[PlannedNpc, ...])


class Recap(AudienceModel):
    """One audience's part of a session's recap. Players get none until it is published."""

    session = models.ForeignKey(Session, on_delete=models.CASCADE, related_name="recaps")
    text = models.TextField(blank=True, help_text="Markdown.")

    class Meta(AudienceModel.Meta):
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Recap of {self.session}"


class Boundary(models.Model):
    """A line or a veil. No author or time is stored, so that it stays anonymous."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="boundaries")
    veil = models.BooleanField(help_text="Kept off the screen, rather than out of the story.")
    text = models.CharField(max_length=200)

    class Meta:
        verbose_name_plural = "boundaries"
        constraints = [
            models.UniqueConstraint(name="boundaries_differ", fields=["campaign", "veil", "text"])
        ]

    def __str__(self) -> str:
        return self.text
