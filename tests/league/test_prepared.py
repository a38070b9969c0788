from datetime import date, time

from league.models import League, Round
from league.prepared import prepared_models, prepared_rows
from tests.support.club import Club


@prepared_rows
def stamps(slug, revision):
    return League.objects.filter(revision__gte=revision, slug=slug, is_public=True).values_list("stamp", "is_public")


@prepared_models(Round)
def rounds(*seasons):
    return Round.objects.filter(season__in=seasons).order_by("pk")


def test_each_call_uses_its_own_arguments_and_gets_python_values(club):
    other = Club("other", field={})
    for league in League.objects.all():
        assert [tuple(row) for row in stamps(league.slug, 1)] == [(league.stamp, True)]
    assert list(stamps(other.league.slug, 1000)) == list(stamps("' OR '1'='1", 1)) == []


def test_models_come_back_as_the_orm_gives_them_for_any_number_of_arguments(club):
    other = Club("other", field={}, rounds=1)
    Round.objects.update(date=date(2026, 5, 4), time=time(19, 30))
    columns = [field.attname for field in Round._meta.concrete_fields]
    for seasons in ([], [club.season.pk], [other.season.pk], [club.season.pk, other.season.pk]):
        found = [{name: getattr(each, name) for name in columns} for each in rounds(*seasons)]
        assert found == list(Round.objects.filter(season__in=seasons).order_by("pk").values())
        assert all(each["planned"] is True for each in found)


def test_a_prepared_model_follows_its_relations_and_saves_as_an_update(club):
    first, *_ = before = rounds(club.season.pk)
    first.name = "Opener"
    first.save()
    assert first.season == club.season
    assert [each.name for each in rounds(club.season.pk)] == ["Opener", *(each.name for each in before[1:])]
