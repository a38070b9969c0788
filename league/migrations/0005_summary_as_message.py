import json
from collections.abc import Callable
from typing import Any

from django.db import migrations

import league.models.message_field
from rules.messages import from_json


def _rewrite(convert: Callable[[str], str]) -> Callable[[Any, Any], None]:
    def run(apps: Any, schema_editor: Any) -> None:
        model = apps.get_model("league", "Change")
        entries = [model(pk=pk, summary=convert(text)) for pk, text in model.objects.values_list("pk", "summary")]
        model.objects.bulk_update(entries, ["summary"], batch_size=200)
        schema_editor.connection.check_constraints()  # PostgreSQL alters no table with checks still deferred

    return run


class Migration(migrations.Migration):
    """A sentence already stored becomes a JSON string, which reads as it was written."""

    dependencies = [("league", "0004_seat_restart")]

    operations = [
        migrations.RunPython(_rewrite(json.dumps), _rewrite(lambda text: str(from_json(json.loads(text))))),
        migrations.AlterField("change", "summary", league.models.message_field.MessageField()),
    ]
