"""A form does the same whichever language showed it, and whichever it is sent in."""

import datetime
from fractions import Fraction

import pytest
from django.utils import translation
from django.utils.translation import gettext

from league.display.night import url_of
from league.selectors.facts import season_record
from league.services import accidents, calendar, dice, results
from rules.championship.terms import Session
from tests.support.forms import filled_in, forms_on, press
from tests.support.night import fund, order

SET_UP = "/leagues/club/2026/set-up/"
each_language = pytest.mark.parametrize("language", ["fr", "pt-br"])


def shown(client, address, language):
    page = client.get(address, headers={"Accept-Language": language})
    assert (page.status_code, page["Content-Language"]) == (200, language), address
    return page


def send(page, button, typed=None, *, language):
    """Presses a button, named in English, on a page in any language, and sends the form in `language`."""
    with translation.override(page["Content-Language"]):
        label = gettext(button)
    return page.client.post(*filled_in(page, label, typed), headers={"Accept-Language": language}, follow=True)


def what_is_sent(page):
    return [form.sent_by(button, {"csrfmiddlewaretoken": None}) for form in forms_on(page) for button in form.buttons]


@pytest.mark.slow
def test_every_button_sends_the_same_in_each_language(club, organiser):
    fund(club, "Ada", 70)
    fund(club, "Red", 3)
    calendar.update_round(club.round(2), actor=None, date=datetime.date(2026, 3, 4), time=datetime.time(19, 30))
    run, race, ada = club.run(1, "Ada Bo Cy", retired="Di"), club.race(2), club["Ada"].pk
    results.penalise(run, club["Bo"], actor=None, disqualified=True, reason="Late")
    dice.roll_pits(race, actor=None)
    accidents.record_accident(race, club["Cy"], Session.RACE, (1, 1), actor=None, first_lap=True)
    pages = [
        *(url_of(race.round, route) for route in ("line-up", "adjustments", "plan-round")),
        *(url_of(race, f"race-{step}") for step in ("pits", "team-points", "grid", "driver-points", "restart")),
        *(url_of(run, f"race-{step}") for step in ("result", "corrections")),
        url_of(race, "race-accident", Session.RACE, club["Cy"].pk),
        *(SET_UP + page for page in ("", "calendar/", "field/", f"field/{ada}/", "openings/")),
        f"/leagues/club/-/drivers/{ada}/edit/",
    ]
    for address in pages:
        english, french, portuguese = (
            what_is_sent(shown(organiser, address, each)) for each in ("en-gb", "fr", "pt-br")
        )
        assert english, address
        assert english == french == portuguese, address


@each_language
def test_a_calendar_keeps_its_dates_and_times(club, organiser, language):
    calendar.update_round(club.round(1), actor=None, date=datetime.date(2026, 3, 4), time=datetime.time(19, 30))
    page = shown(organiser, f"{SET_UP}calendar/", language)
    # Had the first round's fields read as changed, this page would put back what it showed.
    calendar.update_round(club.round(1), actor=None, date=datetime.date(2026, 3, 5), time=datetime.time(20))
    send(page, "Save the calendar", {"round-2-date": "2026-04-05", "round-2-time": "18:45"}, language=language)
    assert list(club.season.rounds.order_by("number").values_list("date", "time")[:2]) == [
        (datetime.date(2026, 3, 5), datetime.time(20)),
        (datetime.date(2026, 4, 5), datetime.time(18, 45)),
    ]


@pytest.mark.parametrize(("shown_in", "sent_in", "written"), [("fr", "en-gb", "4,5"), ("en-gb", "pt-br", "4.5")])
def test_half_points_are_shown_locally_and_read_with_either_sign(club, organiser, shown_in, sent_in, written):
    fund(club, "Ada", Fraction(9, 2))
    field = {name: f"driver-{club[name].pk}-last_year" for name in ("Ada", "Bo", "Cy")}
    page = shown(organiser, f"{SET_UP}openings/", shown_in)
    assert f'name="{field["Ada"]}" value="{written}"' in page.text
    fund(club, "Ada", 7)
    send(page, "Save the figures", {field["Bo"]: "1,5", field["Cy"]: "2.5"}, language=sent_in)
    club.season.refresh_from_db()
    openings = season_record(club.season).facts.driver_openings
    assert [openings[club[name].pk].last_year for name in field] == [7, Fraction(3, 2), Fraction(5, 2)]


@each_language
def test_a_list_previewed_in_one_language_is_entered_in_another(club, organiser, language):
    page = shown(organiser, f"{SET_UP}field/", language)
    preview = send(page, "Check the list", {"text": "Pink: Ivy, Jo (guest)"}, language=language)
    send(preview, "Enter them", language="en-gb")
    assert club["Ivy"].entries.get().team == club["Pink"]


@each_language
def test_rules_previewed_in_one_language_are_saved_in_another(club, organiser, language):
    club.run(1, "Ada Bo Cy")
    page = shown(organiser, f"{SET_UP}rules/", language)
    preview = send(page, "Preview the change", {"points": "4.5 3 1.5"}, language=language)
    assert "<b>4,5</b>" in preview.content.decode()
    send(preview, "Save these rules", language="en-gb")
    club.season.refresh_from_db()
    assert club.points()["Ada"] == Fraction(9, 2)


@each_language
def test_a_form_sent_again_in_another_language_counts_once(club, organiser, language):
    page = organiser.get(url_of(club.round(1), "adjustments"))
    typed = {"driver": club["Ada"].pk, "points": "1,5", "reason": "Hosting"}
    send(page, "Adjust the points", typed, language=language)
    press(page, "Adjust the points", typed)
    assert [each.points for each in club.season.adjustments.all()] == [1.5]


@each_language
def test_a_result_is_saved_in_another_language_than_its_page(club, organiser, language):
    page = shown(organiser, url_of(club.race(1), "race-result"), language)
    typed = order(club, "Bo Ada Cy Di Ed Flo Gus", retired="Hal")
    send(page, "Save the result", typed, language="en-gb")
    assert (club.points()["Bo"], club["Hal"].results.get().status) == (10, "retired")
    code = {"fr": "Abd", "pt-br": "Ab"}[language]
    assert f">{code}</span>" in shown(organiser, url_of(club.race(1), "race-corrections"), language).text
