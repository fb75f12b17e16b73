import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_happening_facts"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="back_pay",
            field=models.PositiveBigIntegerField(
                default=0, help_text="The set income paid so far."
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="clock_left",
            field=models.PositiveIntegerField(help_text="Seconds, while it is paused.", null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="deadline",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="deadline_days",
            field=models.PositiveSmallIntegerField(help_text="Until the next one.", null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="deadline_zone",
            field=models.CharField(default="UTC", max_length=60),
        ),
        migrations.AddField(
            model_name="campaign",
            name="ending",
            field=models.JSONField(default=dict, help_text="Its goal."),
        ),
        migrations.AddField(
            model_name="campaign",
            name="is_tournament",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="round_minutes",
            field=models.PositiveSmallIntegerField(default=60),
        ),
        migrations.AddField(
            model_name="campaign",
            name="round_scenario",
            field=models.CharField(default="battle", max_length=10),
        ),
        migrations.AddField(
            model_name="campaign",
            name="way_back",
            field=models.JSONField(
                help_text="What it takes to return to the last turn.", null=True
            ),
        ),
        migrations.AddField(
            model_name="enrollment",
            name="call_names",
            field=models.JSONField(default=dict, help_text="Of all who have fought for it."),
        ),
        migrations.AddField(
            model_name="fixture",
            name="sharers",
            field=models.JSONField(default=list, help_text="The members who agree to one device."),
        ),
        migrations.AddField(
            model_name="fixture",
            name="table",
            field=models.PositiveSmallIntegerField(help_text="In a tournament.", null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="done_with",
            field=models.PositiveIntegerField(help_text="The last turn they finished.", null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="is_walk_in",
            field=models.BooleanField(default=False, help_text="Entered with no device."),
        ),
        migrations.CreateModel(
            name="Layout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rows", models.JSONField()),
                (
                    "hex",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="layout",
                        to="campaigns.hex",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bye",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn", models.PositiveIntegerField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="byes",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("member", "turn"), name="one_bye_a_round")
                ],
            },
        ),
    ]
