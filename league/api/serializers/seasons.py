from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from league.api.serializers.fields import (
    Body,
    FixedLabel,
    PointsField,
    TermField,
    Words,
    count_field,
    driver_id,
    name_field,
    name_of,
    team_id,
)
from league.models import Access, Round
from league.models.base import MAX_REASON
from league.models.seasons import MAX_NOTE, MAX_VENUE
from rules.championship.presets import PRESETS
from rules.championship.settings import MAX_TEXT
from rules.championship.terms import Game, OptionalRule, Role


def _settings(**options: Any) -> serializers.DictField:
    return serializers.DictField(child=serializers.CharField(allow_blank=True, max_length=MAX_TEXT), **options)


class SeasonSerializer(Body):
    slug = serializers.SlugField(read_only=True)
    name = name_field()
    game = TermField(Game, read_only=True)
    closed = serializers.BooleanField()
    calendar_complete = serializers.BooleanField(
        help_text="No more rounds will be added. Otherwise the title race assumes max_races."
    )


class NewSeasonSerializer(Body):
    slug = serializers.SlugField(max_length=50)
    name = name_field(default="")
    game = TermField(Game, required=False, help_text="By default, last season's.")
    preset = serializers.ChoiceField(list(PRESETS), required=False, help_text="By default, last season's rules.")
    settings = _settings(default=dict, help_text="Changes to those rules.")
    carry_field = serializers.BooleanField(default=True)


class SeasonOrderSerializer(Body):
    seasons = serializers.ListField(child=serializers.SlugField(), max_length=1000, help_text="Oldest first.")


class SentenceSerializer(serializers.Serializer[Any]):
    topic = FixedLabel(source="topic.message")
    text = Words(source="message")
    ruling = serializers.BooleanField(help_text="Pitwall's reading of something that the rulebook leaves open.")


class RulesSerializer(Body):
    settings = _settings()
    sentences = SentenceSerializer(many=True, read_only=True)


class RoundSerializer(Body):
    number = count_field(1)
    name = name_field(required=False, allow_blank=True)
    circuit = name_field(required=False, allow_blank=True)
    raced_on = serializers.CharField(read_only=True, help_text="The substitute, if it was simulated on one.")
    date = serializers.DateField(required=False, allow_null=True)
    time = serializers.TimeField(required=False, allow_null=True, help_text="In the league's time zone.")
    state = serializers.ChoiceField(Round.State.choices, required=False)
    venue = serializers.CharField(
        required=False, allow_blank=True, max_length=MAX_VENUE, help_text="Left out for all but members."
    )
    host = name_field(required=False, allow_blank=True)
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE)

    def to_representation(self, instance: Any) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if getattr(self.context.get("view"), "access", Access.VISITOR) < Access.PLAYER:
            del shown["venue"]
        return shown


class EntrySerializer(Body):
    driver_id = serializers.IntegerField(read_only=True)
    driver = name_of("driver")
    team_id = team_id(optional=True)
    team = name_of("team")
    role = TermField(Role, required=False)
    ranked = serializers.BooleanField(required=False)
    leaves_after = serializers.IntegerField(read_only=True, allow_null=True, help_text="A leaver's last round.")
    joins_after = serializers.IntegerField(read_only=True, allow_null=True, help_text="That of the driver replaced.")
    whole_season = serializers.BooleanField(
        write_only=True, default=False, help_text="Correct the team on past results too, instead of a transfer."
    )


class SuccessorSerializer(Body):
    name = name_field()


class _Subject(Body):
    driver_id = driver_id(optional=True)
    driver = name_of("driver")
    team_id = team_id(optional=True)
    team = name_of("team")


class OpeningSerializer(_Subject):
    two_years_ago = PointsField(required=False, help_text="A driver's points, or a team's wins.")
    last_year = PointsField(required=False)
    spent = count_field()
    owed = PointsField(required=False)
    last_rank = count_field(1, allow_null=True)
    injured = serializers.BooleanField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if bool(attrs.get("driver")) == bool(attrs.get("team")):
            raise serializers.ValidationError(_("Give a driver_id or a team_id."))
        return attrs


class AdjustmentSerializer(_Subject):
    id = serializers.IntegerField(read_only=True)
    points = PointsField()
    reason = serializers.CharField(max_length=MAX_REASON)
    after_round = count_field(1, source="round.number", allow_null=True, help_text="By default, the last one run.")


class TallySerializer(serializers.Serializer[Any]):
    rule = TermField(OptionalRule)
    in_force = serializers.BooleanField(help_text="From the next round not yet run.")
    ayes = serializers.IntegerField()
    noes = serializers.IntegerField()
    show_of_hands = serializers.IntegerField(allow_null=True)


class VoteSerializer(Body):
    rule = TermField(OptionalRule)
    driver_id = driver_id(optional=True)
    ayes = count_field(required=True, help_text="1 or 0 for a driver's vote. With no driver, a show of hands.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("driver") and attrs["ayes"] > 1:
            raise serializers.ValidationError({"ayes": _("A driver has one vote.")})
        return attrs
