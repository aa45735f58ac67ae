"""What a table writes down beside the game: recaps, lines and veils."""

from django.db import models

from campaigns.models.table import Campaign, Session
from campaigns.models.visibility import AudienceModel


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
