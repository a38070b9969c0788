from typing import Any

from django.conf import settings
from rest_framework import serializers

from league.api.serializers.fields import Body, TermField, Words, name_field, player_id
from rules.championship.terms import Skill


class LeagueSerializer(Body):
    slug = serializers.SlugField(read_only=True)
    name = name_field()
    is_public = serializers.BooleanField()
    time_zone = serializers.CharField(max_length=64)
    language = serializers.ChoiceField(
        settings.LANGUAGES, required=False, help_text="Of its pictures, notices, calendar feed and published site."
    )
    revision = serializers.IntegerField(read_only=True, help_text="Rises with every change.")


class PlayerSerializer(Body):
    id = serializers.IntegerField(read_only=True)
    name = name_field()


class TeamSerializer(PlayerSerializer):
    colour = serializers.RegexField(r"^#[0-9a-fA-F]{6}$", required=False)


class DriverSerializer(PlayerSerializer):
    player_id = player_id(optional=True)
    skill = TermField(Skill, required=False, help_text="How well a bot drives this car in a simulation.")
    replaces_id = serializers.IntegerField(read_only=True, allow_null=True)


class AliasSerializer(Body):
    id = serializers.IntegerField(read_only=True)
    name = name_field()


class MergeSerializer(Body):
    into_id = serializers.IntegerField(help_text="The one that stays.")


class ChangeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    revision = serializers.IntegerField()
    at = serializers.DateTimeField()
    by = serializers.CharField(source="actor_name", help_text="Empty for the command line.")
    season = serializers.CharField(source="season.slug", allow_null=True)
    summary = Words()
    undoable = serializers.BooleanField()
    undone = serializers.BooleanField()


class ConflictSerializer(serializers.Serializer[Any]):
    season = serializers.CharField(source="season.slug")
    round = serializers.IntegerField()
    text = Words()
