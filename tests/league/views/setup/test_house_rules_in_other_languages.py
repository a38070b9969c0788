"""Points with decimals, for readers whose decimal sign is the comma that parts an English list."""

import pytest
from django.utils import translation

from league.forms.house_rules import HouseRulesForm
from league.selectors.rule_changes import differences
from league.sheets.words import STATUSES
from league.wording import words
from rules.championship.presets import PRESETS
from rules.championship.ruleset import RuleSet
from rules.championship.sentences import describe
from rules.championship.terms import Game, Status
from tests.support.forms import press

PAGE = "/leagues/club/2026/set-up/rules/"
HALVES = {
    "points": "12.5,9,4.5",
    "points_by_starters": "3:4.5,2; 4:7.25",
    "multipliers": "1:0.5; 2:2",
    "pole_points": "0.5",
}


@pytest.fixture(params=["fr", "pt-br"])
def language(request):
    with translation.override(request.param):
        yield request.param


def test_the_form_writes_points_as_the_reader_does(language):
    shown = HouseRulesForm(None, RuleSet().with_settings(HALVES), Game.FORMULE_DE).initial
    assert (shown["points"], shown["multipliers"], shown["pole_points"]) == ("12,5-9-4,5", "1:0,5\n2:2", "0,5")


@pytest.mark.parametrize(
    "settings",
    [HALVES, {"points": "4.5"}, {"points": "4.2"}, {"points": "10,5"}, *(each.settings for each in PRESETS.values())],
)
def test_what_the_form_shows_is_read_back_as_the_same_rules(language, settings):
    rules = RuleSet().with_settings(settings)
    form = HouseRulesForm.filled_with(rules, Game.FORMULE_DE)
    assert form.is_valid(), form.errors
    assert RuleSet().with_settings(form.cleaned_data) == rules


def test_the_examples_in_the_hints_can_be_typed(language):
    fields = HouseRulesForm(None, RuleSet(), Game.FORMULE_DE).fields
    multipliers = fields["multipliers"].help_text.partition("0,5")
    typed = {"multipliers": "".join(multipliers[:2]), "points": fields["points"].help_text.split()[-1].rstrip(".")}
    assert RuleSet().with_settings(typed) == RuleSet().with_settings(
        {"multipliers": "8:2; 16:.5", "points": "12.5 9 6"}
    )


def test_a_change_typed_with_commas_is_previewed_and_saved(club, organiser, language):
    organiser.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    preview = press(organiser.get(PAGE), translation.gettext("Preview the change"), {"points": "12,5-9-4,5"})
    assert "12,5-9-4,5" in preview.text
    press(preview, translation.gettext("Save these rules"))
    club.season.refresh_from_db()
    assert club.season.rules.settings()["points"] == "12.5,9,4.5"


def test_sentences_and_differences_never_part_decimals_with_commas(language):
    rules = RuleSet().with_settings({"points": HALVES["points"]})
    assert any("12,5-9-4,5" in words(each.message) for each in describe(rules))
    assert [words(each.after) for each in differences(RuleSet(), rules)] == ["12,5-9-4,5"]


def test_a_result_code_copied_from_a_page_can_be_imported(language):
    coded = [status for status in Status if status.code]
    assert [STATUSES[words(status.abbreviation).lower()] for status in coded] == coded
    assert Status.RETIRED.code == "DNF" != words(Status.RETIRED.abbreviation)
