import pytest
from django.urls import reverse

from league.models import Access
from races.live import playing
from races.live.kept_races import borrowed
from races.live.selectors import seats_of
from races.models import LiveRace, LiveStep
from races.tracks.services import set_overrides
from rules.championship.terms import Game
from tests.races.live.conftest import OnlineRace, online_club, run_out_the_clock
from tests.support.accounts import browser_of
from tests.support.messages import says

OTHER = {"Ada": "Cy", "Cy": "Ada"}


def test_the_race_says_whose_turn_it_is_and_what_they_may_answer(table):
    name = table.whose_turn()
    state = table.state(name)
    turn = state["turn"]
    assert (state["state"], turn["driver_id"], turn["kind"]) == ("running", table.club[name].pk, "fittings")
    assert [option["answer"][0] for option in turn["options"]] == ["hard", "soft", "rain"]
    assert all(option["label"] for option in turn["options"])
    assert (turn["may_move"], table.state(OTHER[name])["turn"]["may_move"]) == (True, False)


def test_a_stale_step_an_illegal_answer_and_anothers_seat_are_refused_and_change_nothing(table):
    name, before = table.whose_turn(), table.state()
    assert table.send(name, step=before["step"] - 1).status_code == 409
    assert table.send(OTHER[name]).status_code == 403
    illegal = table.send(name, answer=["hard", "high", "standard"])
    assert (illegal.status_code, "High Wing" in illegal.data["error"]["message"]) == (400, True)
    for answer in (None, True, 1.5, {}, "", [[[[[[1]]]]]], 10**30, ["hard", "normal"], "\x00"):
        assert table.send(name, answer=answer).status_code == 400
    assert table.state() == before


def test_a_move_sent_twice_is_played_once(table):
    name, step = table.whose_turn(), table.state()["step"]
    answer = ["soft", "normal", "standard"]
    assert [table.send(name, step=step, answer=answer).status_code for _ in range(2)] == [200, 409]
    assert table.state()["step"] == step + 1


def test_a_move_outlives_another_persons_write_to_the_race(table):
    name, stale = table.whose_turn(), LiveRace.objects.get()
    table.wheel(OTHER[name], "bot_to_the_flag")
    playing.make_move(
        stale, stale.step, ["hard", "normal", "standard"], actor=table.club.users[name], access=Access.PLAYER
    )
    assert table.state()["turn"]["kind"] == "design"
    assert [seat.has_bot for seat in seats_of(stale) if seat.name == OTHER[name]] == [True]


def test_a_forced_step_plays_itself_and_the_others_see_the_moves(table):
    while table.state()["turn"]["kind"] != "gear":
        table.move()
    assert len(table.state()["turn"]["options"]) > 1
    events = table.state(since=0)["events"]
    assert any(event["paths"] for event in events)
    assert any(event["die"] for event in events)
    assert table.client("Ada").get(table.url, {"seen": table.state()["version"]}).status_code == 204


def test_an_organiser_may_move_for_anyone_and_the_record_says_so(table, client):
    name = table.whose_turn()
    table.move("organiser")
    table.to_the_flag()
    assert says(table.club.last_change.summary, "live.organiser_moves_for", driver=name, count=1)
    page = table.live.get_absolute_url()
    for address in (page, f"{table.url}?since=0", reverse("history", args=["club"])):
        assert "club-organiser" not in client.get(address).text
    client.force_login(table.club.users["Ada"])
    assert says(client.get(page).context["moved_for"][0], "live.moves_for", organiser="club-organiser", driver=name)


def test_a_bot_makes_the_move_when_time_is_up_and_keeps_the_seat_after_three(club):
    table = OnlineRace(club, people=["Ada"], round=1, seconds_per_move=20)
    assert 0 < table.state()["turn"]["seconds_left"] <= 20
    run_out_the_clock()
    assert list(table.live.steps.filter(by=LiveStep.By.CLOCK).values_list("car", flat=True)) == [
        0,
        0,
    ]  # fittings, design
    table.move()
    assert table.live.seats.get(name="Ada").clocks_missed == 0
    for _ in range(2):
        run_out_the_clock()
    assert table.whose_turn() == "Ada"
    run_out_the_clock()
    assert table.state()["state"] == "finished"


def test_a_person_who_is_back_takes_the_wheel_from_the_bot(table):
    table.wheel("Ada", "bot_to_the_flag")
    for _ in range(4):
        table.move("Cy")
    assert table.wheel("Ada", "person", by="Cy").status_code == 403
    table.wheel("Ada", "person")
    for _ in range(6):
        if table.whose_turn() == "Cy":
            table.move()
    assert table.whose_turn() == "Ada"


@pytest.mark.slow
def test_a_car_handed_over_for_a_lap_comes_back_on_the_next(club):
    no_damage = {"laps": "1", **dict.fromkeys(("collision_dry", "collision_rain", "engine_dry", "engine_rain"), "0")}
    set_overrides(club.season, no_damage, actor=None)
    table = OnlineRace(club, "Ada", people=["Ada"], track="Brazil", laps=2)
    while table.state()["turn"]["kind"] != "gear":
        table.move()
    table.wheel("Ada", "bot_for_a_lap")
    with borrowed(LiveRace.objects.get()) as kept:
        assert (table.whose_turn(), kept.view.lap_of(0)) == ("Ada", 2)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "kind"), [(Game.FORMULE_DE, "fittings"), (Game.COCKPIT_F1, "tyres")])
def test_a_car_handed_over_for_qualifying_comes_back_to_be_prepared_for_the_race(db, game, kind):
    club = online_club(game)
    club.set(grid="time_trial", accidents="off")
    table = OnlineRace(club, people=["Ada"], round=1)
    table.wheel("Ada", "bot_for_a_lap")
    state = table.state()
    assert (state["scene"]["stage"], state["turn"]["kind"]) == ("The grid", kind)


def test_a_paused_race_takes_no_move_and_runs_no_clock(club):
    table = OnlineRace(club, round=1, seconds_per_move=20)
    name, step = table.whose_turn(), table.state()["step"]
    assert table.client(name).patch(table.url, {"state": "paused"}).status_code == 403
    assert table.client("organiser").patch(table.url, {"state": "paused"}).data["turn"] is None
    run_out_the_clock()
    assert table.send(name, answer=["hard", "normal", "standard"]).status_code == 409
    resumed = table.client("organiser").patch(table.url, {"state": "running"}).data
    assert (resumed["step"], resumed["turn"]["seconds_left"] > 15) == (step, True)


@pytest.mark.parametrize("page", ["/", "/leagues/club/", "/leagues/club/2026/online/"])
def test_your_turn_shows_to_whoever_is_awaited(table, page):
    name, link = table.whose_turn(), f'href="{table.live.get_absolute_url()}">Move'
    assert link in browser_of(table.club.users[name]).get(page).text
    assert link not in browser_of(table.club.users[OTHER[name]]).get(page).text


def test_a_fault_pauses_one_race_and_holds_up_no_other(club):
    tables = [OnlineRace(club, "Ada", people=["Ada"], track="Brazil") for _ in range(2)]
    LiveRace.objects.filter(pk=tables[0].live.pk).update(saved="damaged")
    LiveRace.objects.update(seconds_per_move=20)
    run_out_the_clock()
    assert [table.state()["state"] for table in tables] == ["paused", "running"]
    assert tables[1].live.steps.filter(by=LiveStep.By.CLOCK).exists()
