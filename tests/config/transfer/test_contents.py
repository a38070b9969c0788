"""Every model and column is accounted for in config/transfer/contents.py. A failure here says what to add there."""

from django.apps import apps
from django.db.models import AutoField, ForeignKey, JSONField, UUIDField

from config.transfer import contents
from config.transfer.contents import carried_models, column_label, league_lookup
from league.models import Fact

OURS = [
    model for app in ("league", "races") for model in apps.get_app_config(app).get_models(include_auto_created=True)
]
COLUMNS = [field for model in carried_models() for field in model._meta.concrete_fields]


def test_each_model_goes_with_its_league_or_is_left_behind():
    left = {model._meta.label_lower for model in OURS if model not in carried_models()}
    assert left == contents.LEFT_BEHIND, "Name it in LEFT_BEHIND or in CARRIED_BESIDE_FACTS"


def test_the_only_facts_left_behind_hold_no_secret_for_the_history_to_carry():
    left = {model._meta.label_lower for model in OURS if issubclass(model, Fact)} & contents.LEFT_BEHIND
    assert left == {"league.membership"}


def test_each_row_has_a_number_and_a_league_and_needs_nothing_that_is_left_behind():
    for model in carried_models():
        assert isinstance(model._meta.pk, AutoField | ForeignKey), model
        assert league_lookup(model).endswith("pk")
    links = [each for each in COLUMNS if isinstance(each, ForeignKey) and each.related_model not in carried_models()]
    assert [each for each in links if not each.null] == [], "An account does not move, so let the link be empty"


def test_each_json_column_says_whether_it_holds_ids():
    found = {column_label(each) for each in COLUMNS if isinstance(each, JSONField)}
    assert found == contents.JSON_WITHOUT_IDS | contents.JSON_WITH_IDS.keys()
    assert not contents.JSON_WITHOUT_IDS & contents.JSON_WITH_IDS.keys()


def test_each_column_that_may_be_an_id_a_secret_or_unique_among_leagues_is_renewed_or_kept():
    names = ("_id", "_ids", "digest", "secret", "token", "password", "stamp", "_key")
    found = {
        column_label(each)
        for each in COLUMNS
        if not (each.primary_key or each.is_relation)
        and (each.unique or isinstance(each, UUIDField) or each.name.endswith(names))
    }
    assert found == contents.RENEWED | contents.KEPT
