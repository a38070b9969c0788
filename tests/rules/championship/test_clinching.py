import pytest

from rules.championship.accidents import Harm
from rules.championship.clinching import prospects, title_race
from rules.championship.clinching_words import title_summary
from rules.championship.extremes import Extremes, TeamExtremes
from rules.championship.facts import Accident, Adjustment, Car, Entry, RaceFacts, RoundFacts, SeasonFacts
from rules.championship.remaining import rounds_left
from rules.championship.ruleset import RuleSet
from rules.championship.standings import standings
from rules.championship.terms import Session, Status
from rules.messages import Listed, Message, Ordinal, each_sentence

NAMES = {1: "Ada", 2: "Weiß", 3: "Cy", 4: "Di", 5: "Ed", 6: "Flo"}
TEAMS = {1: 1, 2: 2, 3: 1, 4: 2, 5: 3, 6: 3}


def race(order):
    return RaceFacts(cars=[Car(int(d), TEAMS[int(d)], Status.FINISHED, place) for place, d in enumerate(order, 1)])


def season_of(*orders, **settings):
    """Each order is the finishers' ids, such as "213"."""
    rounds = [RoundFacts(number, [race(order)]) for number, order in enumerate(orders, 1)]
    return SeasonFacts(RuleSet().with_settings(settings), rounds, [Entry(*each) for each in TEAMS.items()])


def left_of(season, rounds):
    played = sum(each.complete for each in season.rounds)
    return rounds_left([season], range(played + 1, played + 1 + rounds))


def states(season, rounds, table="drivers"):
    found = getattr(title_race(season, left_of(season, rounds)), table)
    return {each.id: "clinched" if each.clinched else "alive" for each in found if not each.eliminated}


def words(season, rounds, teams=False):
    table = standings(season).teams if teams else standings(season).drivers
    extremes = (TeamExtremes if teams else Extremes)(season, left_of(season, rounds))
    return title_summary(
        table, prospects(table, extremes), extremes, ({1: "Red", 2: "Blue", 3: "Gold"} if teams else NAMES).get
    )


def outline(said):
    """A message as its ids and parameters, such as `place(2)`."""
    if isinstance(said, Listed):
        return "+".join(map(outline, said.items))
    if not isinstance(said, Message):
        return str(said.number if isinstance(said, Ordinal) else said)
    name, params = said.id.rpartition(".")[2], " ".join(map(outline, said.params.values()))
    return params if name == "sentences" else f"{name}({params})" if params else name


def hurt(season, driver, harm, session=Session.RACE):
    season.rounds[-1].races[0].accidents.append(Accident(driver, session, harm))
    return season


def test_countback_settles_a_lead_of_exactly_what_is_left():
    level = "12", "12", "132", "21"  # 36 to 26, and three wins to at most two
    assert states(season_of(*level), 1) == {1: "clinched"}
    assert states(season_of(*level, tie_breaks="none"), 1) == {1: "clinched", 2: "alive"}


def test_a_lead_of_exactly_what_is_left_is_not_enough_with_fewer_wins():
    season = season_of("21", "31", "41", "51", "632")  # 24 to 14, and no win to one
    assert states(season, 1)[1] == states(season, 1)[2] == "alive"


def test_a_newcomer_keeps_a_title_open_that_nobody_entered_can_take():
    season = season_of("1")
    season.adjustments = [Adjustment(-20, driver) for driver in range(2, 7)] + [Adjustment(-1, 1)]
    assert states(season, 1) == {1: "alive"}
    assert "or_lower(1 any_newcomer 2)" in outline(words(season, 1).sentence)


def test_an_injured_rival_misses_one_race_only():
    season = hurt(season_of("12", "12", "12"), 2, Harm.INJURED)  # 30 to 18
    assert [each.out for each in left_of(season, 2)] == [{2}, set()]
    assert states(season, 2) == {1: "clinched"}
    assert states(season_of("12", "12", "12"), 2) == {1: "alive", 2: "alive"}


def test_an_injury_in_the_season_before_costs_the_first_race():
    assert [each.out for each in rounds_left([hurt(season_of("12"), 2, Harm.INJURED), season_of()], [1, 2])] == [
        {2},
        set(),
    ]


def test_a_stand_in_can_keep_an_injured_driver_in_it():
    season = hurt(season_of("12", "12", "12", stand_in_points="absentee"), 2, Harm.INJURED)
    assert states(season, 2) == {1: "alive", 2: "alive"}


def test_an_ended_career_scores_no_more_but_can_still_be_champion():
    assert 2 not in states(hurt(season_of("12"), 2, Harm.CAREER_OVER), 5)
    assert states(hurt(season_of("12"), 1, Harm.CAREER_OVER), 5)[1] == "alive"
    assert states(hurt(season_of("12", "13", "14"), 1, Harm.CAREER_OVER), 2) == {1: "clinched"}


def test_an_accident_in_qualifying_bars_that_round_alone():
    season = season_of("12")
    season.rounds.append(RoundFacts(2, [RaceFacts(accidents=[Accident(2, Session.QUALIFYING, Harm.INJURED)])]))
    assert [each.withdrawn for each in left_of(season, 2)] == [{2}, set()]


def test_a_driver_who_has_raced_at_one_table_cannot_score_at_the_other():
    season = season_of("12", "12")
    season.rounds.append(RoundFacts(3, [race("32"), RaceFacts(2)]))  # 20 to 18
    assert states(season, 1) == {1: "clinched"}


def test_a_team_can_score_at_every_table():
    orders = ["13", "13"]  # 32 to nothing
    assert states(season_of(*orders), 1, "teams") == {1: "clinched"}
    assert states(season_of(*orders, table_size="2"), 1, "teams")[1] == "alive"


def test_a_team_whose_stand_ins_score_for_it_may_take_every_place():
    assert states(season_of("13", "15"), 1, "teams") == {1: "clinched"}  # 26 to 6
    assert states(season_of("13", "15", stand_in_team="own"), 1, "teams") == {1: "alive", 3: "alive"}


def test_an_unranked_driver_is_eliminated_whatever_the_points():
    season = season_of("12", "12", "12", "12")
    season.entries[0] = Entry(1, 1, ranked=False)
    assert states(season, 1) == {2: "clinched"}


@pytest.mark.parametrize(
    ("orders", "rounds", "sentence"),
    [
        ([], 3, "wide_open"),
        (["12"], 5, "cannot_clinch(Ada 2)"),
        (["12", "13", "14"], 1, "clinched(Ada)"),
        (["12"], 0, "won(Ada)"),
        (["12", "21"], 0, "shared(Ada+Weiß)"),
        (
            ["12", "21", "12", "21", "15", "25", "61", "352"],  # 48 to 46
            1,
            "within_reach(Ada 9)+win+place_if(2 or_lower(1 Weiß 3))+place_if(3 or_lower(1 Weiß 2))",
        ),
        (
            ["12", "12"],
            1,
            "within_reach(Ada 3)+place_or_better(5)+any_result_if(or_lower(1 Weiß 2))",
        ),
    ],
)
def test_the_sentence(orders, rounds, sentence):
    assert outline(words(season_of(*orders), rounds).sentence) == sentence


def test_a_title_that_a_rival_can_still_share_is_not_called_sole():
    season = season_of("12", "12", "132", "21", tie_breaks="none")  # 36 to 26
    assert outline(words(season, 1).sentence) == "share_clinched(Ada)"
    assert [each.may_share for each in title_race(season, left_of(season, 1)).drivers[:2]] == [True, False]


def test_each_way_is_a_sentence_of_its_own():
    assert str(words(season_of("12", "12"), 1).sentence) == (
        "Ada can clinch the title in round 3. 5th or better is enough. Any result is enough if Weiß is 2nd or lower."
    )


def test_ways_that_do_not_fit_the_sentence_are_listed():
    found = words(season_of("12", "21", "12", "21", "12", "21", "312"), 1)
    assert each_sentence(found.sentence)[1:] == found.ways[:3]
    assert outline(found.ways[-1]) == "any_result_if(or_lower(1 Weiß 5))"


def test_a_team_is_told_its_margin():
    assert outline(words(season_of("1234", "1234", "1234"), 2, teams=True).sentence) == (
        "margins(4 Red gains_at_least(1 Blue))"
    )
    assert outline(words(season_of("1234", "1234"), 1, teams=True).sentence) == (
        "margins(3 Red loses_at_most(10 Blue))"
    )


def test_a_teams_margin_covers_the_tables_of_the_round_that_have_been_run():
    season = season_of("1234")  # 14 to 9
    season.rounds.append(RoundFacts(2, [race("21"), RaceFacts(2)]))
    assert "loses_less_than(5 Blue)" in outline(words(season, 1, teams=True).sentence)


def test_a_team_whose_scores_are_dropped_is_promised_no_margin():
    found = words(season_of("1234", "2413", team_best_results="2"), 1, teams=True)
    assert outline(found.sentence) == "can_clinch(Blue 3)"
