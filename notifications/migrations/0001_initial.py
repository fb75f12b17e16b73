import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0002_recovery"),
    ]

    operations = [
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="subscription",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "site",
                    models.TextField(
                        help_text="The address that they know this site by, for links."
                    ),
                ),
                (
                    "verified",
                    models.EmailField(
                        blank=True,
                        help_text="The address that they have shown is theirs.",
                        max_length=254,
                    ),
                ),
                (
                    "seen",
                    models.JSONField(
                        default=dict,
                        help_text="When each thing was first seen waiting, or null once it is mailed.",
                    ),
                ),
            ],
        ),
    ]
