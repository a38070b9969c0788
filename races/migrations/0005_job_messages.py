import json
from collections.abc import Callable
from typing import Any

from django.db import migrations, models

from league.models.message_field import MessageField
from rules.messages import from_json


def _rewrite(convert: Callable[[str | None], str | None]) -> Callable[[Any, Any], None]:
    def run(apps: Any, schema_editor: Any) -> None:
        model = apps.get_model("races", "Job")
        stored = model.objects.values_list("pk", "error", "note")
        jobs = [model(pk=pk, error=convert(error), note=convert(note)) for pk, error, note in stored]
        model.objects.bulk_update(jobs, ["error", "note"], batch_size=200)
        schema_editor.connection.check_constraints()  # PostgreSQL alters no table with checks still deferred

    return run


class Migration(migrations.Migration):
    """A sentence already stored becomes a JSON string, which reads as it was written."""

    dependencies = [("races", "0004_forecast")]

    operations = [
        migrations.AlterField("job", "error", models.TextField(blank=True, null=True)),
        migrations.AlterField("job", "note", models.TextField(blank=True, null=True)),
        migrations.RunPython(
            _rewrite(lambda text: json.dumps(text) if text else None),
            _rewrite(lambda text: str(from_json(json.loads(text))) if text else ""),
        ),
        migrations.AlterField("job", "error", MessageField(blank=True, null=True)),
        migrations.AlterField("job", "note", MessageField(blank=True, null=True)),
    ]
