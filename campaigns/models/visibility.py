"""The columns that say who may see a row, and the filter that reads them."""

from typing import Self, TypeVar

from django.db import models

from rules.audience import Actor, Audience, Circle

M = TypeVar("M", bound="AudienceModel")


def readable_by(viewer: Actor, through: str = "") -> models.Q:
    """Return a filter for the rows whose audience includes the viewer.

    `through` is a lookup prefix, such as "entry__", to test a related row instead.
    """
    circles = [Circle.EVERYONE, Circle.GM] if viewer.gm else [Circle.EVERYONE]
    in_circle = models.Q((f"{through}circle__in", circles))
    return in_circle | models.Q((f"{through}confidant", viewer.seat))


class AudienceQuerySet(models.QuerySet[M]):
    def visible_to(self, viewer: Actor) -> Self:
        return self.filter(readable_by(viewer))


class AudienceModel(models.Model):
    circle = models.CharField(max_length=10, default=Circle.EVERYONE.value)
    confidant = models.ForeignKey(
        "campaigns.Seat", null=True, blank=True, on_delete=models.RESTRICT, related_name="+"
    )

    objects = AudienceQuerySet.as_manager()

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                name="%(app_label)s_%(class)s_known_circle",
                condition=models.Q(circle__in=[circle.value for circle in Circle]),
            )
        ]

    @property
    def audience(self) -> Audience:
        return Audience(Circle(self.circle), self.confidant_id)

    @audience.setter
    def audience(self, audience: Audience) -> None:
        self.circle, self.confidant_id = audience.circle.value, audience.confidant
