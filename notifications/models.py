from django.conf import settings
from django.db import models


class Subscription(models.Model):
    """An account's wish to be mailed about what waits for it."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="subscription"
    )
    site = models.TextField(help_text="The address that they know this site by, for links.")
    verified = models.EmailField(
        blank=True, help_text="The address that they have shown is theirs."
    )
    seen = models.JSONField(
        default=dict, help_text="When each thing was first seen waiting, or null once it is mailed."
    )

    def __str__(self) -> str:
        return f"Mail for {self.user}"

    @property
    def is_on(self) -> bool:
        """A new address has to be verified anew."""
        return bool(self.verified) and self.verified == self.user.email and self.user.is_active
