"""Named starting points for a season's rules."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.championship.ruleset import EXTRAS, RuleSet
from rules.championship.terms import Game
from rules.messages import Message


@dataclass(frozen=True)
class Preset:
    name: Message
    summary: Message
    settings: Mapping[str, str]

    def rules(self, game: Game) -> RuleSet:
        return RuleSet.for_game(game).with_settings(self.settings)


_NO_EXTRAS = dict.fromkeys(EXTRAS, "no")

PRESETS = {
    "1994": Preset(
        Message("preset.1994", "The 1994 championship"),
        Message("preset.1994.summary", "10-6-4-3-2-1, and the designers' rules as they wrote them."),
        {},
    ),
    "points-only": Preset(
        Message("preset.points_only", "Points only"),
        Message("preset.points_only.summary", "10-6-4-3-2-1, with nothing carried from race to race."),
        _NO_EXTRAS,
    ),
    "top-eight": Preset(
        Message("preset.top_eight", "Top eight"),
        Message("preset.top_eight.summary", "10-8-6-5-4-3-2-1."),
        {"points": "10,8,6,5,4,3,2,1"},
    ),
    "top-ten": Preset(
        Message("preset.top_ten", "Top ten"),
        Message("preset.top_ten.summary", "12-10-8-7-6-5-4-3-2-1."),
        {"points": "12,10,8,7,6,5,4,3,2,1"},
    ),
    "best-eleven": Preset(
        Message("preset.best_eleven", "Best eleven"),
        Message("preset.best_eleven.summary", "9-6-4-3-2-1. A driver's best 11 results count."),
        {"points": "9,6,4,3,2,1", "best_results": "11"},
    ),
    "short-season": Preset(
        Message("preset.short_season", "Best four of six"),
        Message("preset.short_season.summary", "Six races. Drivers drop two results and teams drop none."),
        {"max_races": "6", "best_results": "4", "tie_breaks": "countback,dropped"},
    ),
    "drop-in": Preset(
        Message("preset.drop_in", "Drop-in league"),
        Message(
            "preset.drop_in.summary", "Points by the size of the field, ranked on the average of at least three starts."
        ),
        {"points_by_starters": "5:10,6,3,1; 6:11,7,4,2; 7:12,8,5,2,1", "average": "yes", "min_starts": "3"},
    ),
    "tournament": Preset(
        Message("preset.tournament", "Tournament"),
        Message("preset.tournament.summary", "Tables of up to six, drawn at first and then filled by the standings."),
        {"table_size": "6", "grid": "dice", **_NO_EXTRAS},
    ),
}
