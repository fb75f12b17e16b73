from typing import Any

from django.db import migrations, models
from django.db.models.functions import Coalesce, Length


def measure_logs(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("battles", "Entry").objects.filter(battle=models.OuterRef("pk"))
    size = models.Sum(Length("command_json") + Length("events_json") + 120)
    total = entries.values("battle").annotate(size=size).values("size")
    apps.get_model("battles", "Battle").objects.update(
        log_bytes=Coalesce(models.Subquery(total), 0)
    )


class Migration(migrations.Migration):
    dependencies = [("battles", "0002_games_register_themselves")]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="log_bytes",
            field=models.PositiveIntegerField(default=0, help_text="About what its file takes."),
        ),
        migrations.RunPython(measure_logs, migrations.RunPython.noop),
    ]
