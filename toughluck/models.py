"""Models for site-wide settings and GM invitations."""

from django.db import models
from django.utils import timezone

from campaigns.models import new_token


class SiteSettings(models.Model):
    """The host's settings, in at most one row. Without a row, sign-up is closed."""

    sign_up_open = models.BooleanField(default=False)

    class Meta:
        db_table = "toughluck_door"  # backups name their tables
        verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Sign-up is open" if self.sign_up_open else "Sign-up is closed"


class GmInvitation(models.Model):
    """A single-use link that creates a GM's account."""

    token = models.CharField(max_length=64, unique=True, default=new_token)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Invitation of {self.created:%Y-%m-%d}"
