from typing import Any

from rest_framework import serializers

from league.api.serializers.fields import TermField, Words, WordsOrBlank, name_of, pk_of
from league.selectors.sheets import Sheet
from rules.championship.terms import OptionalRule


class SheetPitSerializer(serializers.Serializer[Any]):
    table = serializers.IntegerField()
    pit = serializers.IntegerField(help_text="1 is the farthest from the exit.")
    team = name_of("team")
    team_id = pk_of("team")
    reason = Words()
    settled = serializers.BooleanField(help_text="False while this pit hangs on a die.")
    must_roll = serializers.BooleanField()


class SheetDriverSerializer(serializers.Serializer[Any]):
    table = serializers.IntegerField(allow_null=True, help_text="Null for a driver who is at no table.")
    driver = name_of("driver")
    driver_id = pk_of("driver")
    team = name_of("team")
    team_id = pk_of("team")
    stands_in_for = name_of("stands_in_for")
    grid = serializers.IntegerField(allow_null=True)
    driver_points = serializers.IntegerField(help_text="In hand before the round.")
    driver_points_spent = serializers.IntegerField()
    team_points_given = serializers.IntegerField()
    may_start = serializers.BooleanField()
    reason = WordsOrBlank()


class SheetTeamSerializer(serializers.Serializer[Any]):
    table = serializers.IntegerField()
    team = name_of("team")
    team_id = pk_of("team")
    team_points = serializers.IntegerField(help_text="In hand before the round.")
    team_points_spent = serializers.IntegerField()


class SheetSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField()
    pits = SheetPitSerializer(many=True)
    drivers = SheetDriverSerializer(many=True)
    teams = SheetTeamSerializer(many=True)
    rules_in_force = serializers.ListField(child=TermField(OptionalRule))
    conflicts = serializers.ListField(child=Words())
    warnings = serializers.ListField(child=Words(), help_text="Tables with too many cars.")

    def to_representation(self, sheet: Sheet) -> dict[str, Any]:
        seated = [(table.table, each) for table in sheet.tables for each in table.drivers]
        # Once a round is run, those who took no part in it are of interest only if they were banned.
        run = any(table.has_result for table in sheet.tables)
        others = [(None, each) for each in (*sheet.sitting_out, *([] if run else sheet.reserves))]
        flat = {
            "round": sheet.number,
            "pits": [vars(pit) | {"table": table.table} for table in sheet.tables for pit in table.pits],
            "drivers": [
                vars(each) | {"table": table, "may_start": each.may_start} for table, each in (*seated, *others)
            ],
            "teams": [vars(team) | {"table": table.table} for table in sheet.tables for team in table.teams],
            "rules_in_force": sheet.rules_in_force,
            "warnings": sheet.warnings,
            "conflicts": [each.text for each in sheet.conflicts],
        }
        return super().to_representation(flat)
