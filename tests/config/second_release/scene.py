"""Online races of both games, as commit 05af3bf stored them. It runs in that release only, on an empty PITWALL_HOME:

./pitwall shell -c "$(cat scene.py)"
./pitwall backup backup.zip
gzip -9 < $PITWALL_HOME/pitwall.sqlite3 > database.sqlite3.gz
./pitwall shell --no-imports -c "$(cat reading.py)" | gzip -9 > races.json.gz
"""

from django.contrib.auth.models import User

from league.management.base import prepare_database
from league.models import Access
from league.services import calendar, entries, leagues, roster, seasons
from races.live.controls import Wheel, give_wheel
from races.live.delivery import due_races
from races.live.opening import open_round
from races.live.playing import make_move
from races.live.worker import advance_due_races
from races.tracks.services import set_overrides
from rules.championship.terms import Game

prepare_database()
owner = User.objects.create_user("owner")
AS_OWNER = {"actor": owner, "access": Access.OWNER}


def raced(season, number, driver, *, to_the_flag):
    """The owner makes eight decisions, and may then hand over."""
    [live] = open_round(season, number, {driver: owner}, actor=owner)
    for decision in range(9):
        if decision == 8 and to_the_flag:
            give_wheel(live, live.seats.get(is_person=True), Wheel.BOT_TO_THE_FLAG, **AS_OWNER)
        while due_races():
            advance_due_races()
        live.refresh_from_db()
        if decision < 8:
            options = live.shown["turn"]["options"]
            make_move(live, live.step, min(options, key=lambda each: each["risk"] != "free")["answer"], **AS_OWNER)


for game, track, laps in ((Game.FORMULE_DE, "Brazil", "laps"), (Game.COCKPIT_F1, "Lagoa Serena", "race.laps")):
    league = leagues.create_league(game.value, "The Club", actor=None)
    leagues.set_role(league, owner, Access.OWNER, actor=None)
    season = seasons.create_season(league, "2030", actor=None, game=game)
    seasons.change_rules(season, {"grid": "dice"}, actor=None)
    set_overrides(season, {laps: "1"}, actor=None)
    for team, name in {"Red": "Ada", "Blue": "Bo", "Green": "Cy"}.items():
        driver = roster.add_driver(league, name, actor=None)
        entries.enter(season, driver, roster.add_team(league, team, actor=None), actor=None)
    for number in (1, 2):
        calendar.add_round(season, actor=None, circuit=track)
        raced(season, number, driver, to_the_flag=number == 1)
