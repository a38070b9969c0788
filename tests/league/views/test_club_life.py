import pytest
from django.urls import reverse

from league.models import Access, Question
from league.services import questions, results, undo
from league.services.table_rules import write_table_rules
from tests.league.api.conftest import LEAGUE, client_of
from tests.support.accounts import browser_of
from tests.support.forms import press
from tests.support.messages import refused

ROUND = reverse("round", args=["club", "2026", 1])


@pytest.fixture
def question(club):
    club.run(1, "Ada Bo Cy Di")
    return questions.ask(club.round(1), "Did Ada <b>cut</b> the chicane?", actor=club.member(Access.PLAYER))


def test_a_question_is_for_members_until_it_is_decided(club, question, client):
    organiser = browser_of(club.member(Access.ORGANISER))
    decide = reverse("decide-question", args=["club", "2026", 1, question.pk])
    assert decide in organiser.get("/leagues/club/").text
    asked = reverse("change", args=["club", club.league.changes.filter(actor__isnull=False).first().revision])
    for address in (ROUND, "/leagues/club/", asked, f"{LEAGUE}seasons/2026/rounds/1/questions/"):
        assert "chicane" not in client.get(address).text
    press(
        organiser.get(decide), "Publish the decision", {"decision": "She did.", "driver": club["Ada"].pk, "places": 1}
    )
    page = client.get(ROUND).text
    assert all(each in page for each in ("&lt;b&gt;cut", "She did.", "Ada drops 1 place."))
    assert club.points()["Bo"] > club.points()["Ada"]
    assert decide not in organiser.get("/leagues/club/").text
    results.penalise(club.race(1), club["Ada"], actor=None)
    assert "Since lifted" in client.get(ROUND).text


def test_a_penalty_adds_to_an_earlier_one_and_is_undone_with_its_decision(club, question):
    results.penalise(club.race(1), club["Ada"], places=1, reason="Jumped the start", actor=None)
    points = club.points()
    questions.decide(question, "Yes. " * 100, actor=None, driver=club["Ada"], places=1, points=1)
    assert club["Ada"].results.get().places_dropped == 2
    assert club.points()["Ada"] == points["Cy"] - 1
    with refused("decision.already"):
        questions.decide(question, "No.", actor=None)
    undo.undo(club.last_change, actor=None)
    assert (club.points(), Question.objects.get().decision) == (points, "")


def test_what_cannot_be_asked_or_decided(club, question):
    with refused("question.no_result"):
        questions.ask(club.round(2), "Why?", actor=None)
    with refused("decision.half_a_penalty"):
        questions.decide(question, "Yes.", actor=None, places=1)
    with refused("penalty.no_result"):
        questions.decide(question, "Yes.", actor=None, driver=club["Ed"], places=1)


def test_table_rules_are_published_as_text_and_carried_on(club, client):
    form = browser_of(club.member(Access.ORGANISER)).get(reverse("table-rules", args=["club", "2026"]))
    write_table_rules(club.season, "No phones.", actor=None)
    overtaken = press(form, "Publish the table rules", {"text": "No <dice> towers."})
    assert overtaken.status_code == 409
    press(overtaken, "Publish the table rules")
    club.next_season("2027")
    for season in ("2026", "2027"):
        assert "No &lt;dice&gt; towers." in client.get(reverse("rules", args=["club", season])).text


def test_the_api_does_the_same(club, question):
    api, season = client_of(club, Access.ORGANISER), f"{LEAGUE}seasons/2026/"
    asked = api.post(f"{season}rounds/1/questions/", {"text": "And Bo?"}, format="json").json()
    body = {"decision": "Out.", "driver_id": club["Bo"].pk, "disqualified": True}
    decided = api.post(f"{season}rounds/1/questions/{asked['id']}/decision/", body, format="json").json()
    assert (decided["driver"], "Bo" in club.points()) == ("Bo", False)
    left = api.post(
        f"{season}entries/{club['Bo'].pk}/leaving/", {"after_round": 1, "replacement": "Zed"}, format="json"
    )
    assert left.json()["leaves_after"] == 1
    assert api.put(f"{season}table-rules/", {"text": "No phones."}, format="json").json()["text"] == "No phones."
