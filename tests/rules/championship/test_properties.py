from dataclasses import replace
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from rules.championship.accounts import Movement
from rules.championship.facts import Adjustment, Spend
from rules.championship.league_state import LeagueState
from rules.championship.presets import PRESETS
from rules.championship.standings import standings
from rules.championship.terms import Game, PointKind
from tests.rules.championship.builders import A, car, race, rules, season

HOUSE_RULES = [
    *(preset.rules(Game.FORMULE_DE) for preset in PRESETS.values()),
    rules(retirements="by_distance", retirements_score="yes", multipliers="1:0.5", tie_breaks="grid,countback"),
]


@st.composite
def races(draw):
    drivers = draw(st.permutations(range(1, 9)))[: draw(st.integers(1, 8))]
    finishers = draw(st.integers(0, len(drivers)))
    penalties = st.fixed_dictionaries({"places_dropped": st.integers(0, 2), "disqualified": st.booleans()})
    placed = [car(driver, place, **draw(penalties)) for place, driver in enumerate(drivers[:finishers], 1)]
    return placed + [car(driver, laps=draw(st.integers(0, 2))) for driver in drivers[finishers:]]


@st.composite
def years(draw, lowest=-20):
    """One driver's season: each round spends up to two points, and is followed by an adjustment."""
    rounds = draw(st.lists(st.tuples(st.integers(0, 2), st.integers(lowest, 70)), max_size=3))
    spending = [race(spends=[Spend(PointKind.DRIVER, A)] * spends) for spends, _ in rounds]
    return season(*spending, adjustments=[Adjustment(won, A, round=n) for n, (_, won) in enumerate(rounds, 1)])


@given(st.lists(races(), max_size=4))
def test_points_paid_add_up(results):
    finishers = [sum(bool(each.place) and not each.disqualified for each in cars) for cars in results]
    due = sum(sum((10, 6, 4, 3, 2, 1)[:count]) for count in finishers)
    table = standings(season(*results))
    assert sum(each.points for each in table.drivers) == sum(each.points for each in table.teams) == due


@given(st.lists(races(), max_size=4), st.sampled_from(HOUSE_RULES), st.randoms(use_true_random=False))
def test_row_order_never_matters(results, house, random):
    shuffled = [random.sample(cars, len(cars)) for cars in results]
    assert standings(season(*shuffled, rules=house)) == standings(season(*results, rules=house))


@given(st.lists(years(), min_size=1, max_size=6))
def test_a_balance_is_never_negative(seasons):
    account = LeagueState(seasons).driver_account(A)
    assert min([account.balance, *(line.balance for line in account.lines)]) >= 0


@given(st.lists(years(lowest=0), min_size=1, max_size=6))
def test_no_spent_point_returns(seasons):
    account = LeagueState([*seasons, season(), season(), season()]).driver_account(A)
    for before, after in pairwise(account.lines):
        assert after.balance <= before.balance or after.movement is Movement.ADJUSTED
    assert account.unused == sum(line.amount for line in account.lines) <= 0


@given(st.lists(years(), min_size=1, max_size=4), years(), years())
def test_opening_figures_stand_in_exactly_for_earlier_seasons(earlier, this, following):
    opening = LeagueState([*earlier, this], before=0).driver_account(A).as_opening()
    alone = replace(this, driver_openings={A: opening})
    for later in ([], [following]):
        whole, cut = LeagueState([*earlier, this, *later]), LeagueState([alone, *later])
        assert cut.driver_account(A).unused == whole.driver_account(A).unused
