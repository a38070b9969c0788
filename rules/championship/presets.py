"""Named starting points for a season's rules."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.championship.ruleset import EXTRAS, RuleSet
from rules.championship.terms import Game


@dataclass(frozen=True)
class Preset:
    name: str
    summary: str
    settings: Mapping[str, str]

    def rules(self, game: Game) -> RuleSet:
        return RuleSet.for_game(game).with_settings(self.settings)


_NO_EXTRAS = dict.fromkeys(EXTRAS, "no")

PRESETS = {
    "1994": Preset("The 1994 championship", "10-6-4-3-2-1, and the designers' rules as they wrote them.", {}),
    "points-only": Preset("Points only", "10-6-4-3-2-1, with nothing carried from race to race.", _NO_EXTRAS),
    "top-eight": Preset("Top eight", "10-8-6-5-4-3-2-1.", {"points": "10,8,6,5,4,3,2,1"}),
    "top-ten": Preset("Top ten", "12-10-8-7-6-5-4-3-2-1.", {"points": "12,10,8,7,6,5,4,3,2,1"}),
    "best-eleven": Preset(
        "Best eleven",
        "9-6-4-3-2-1. A driver's best 11 results count.",
        {"points": "9,6,4,3,2,1", "best_results": "11"},
    ),
    "short-season": Preset(
        "Best four of six",
        "Six races. Drivers drop two results and teams drop none.",
        {"max_races": "6", "best_results": "4", "tie_breaks": "countback,dropped"},
    ),
    "drop-in": Preset(
        "Drop-in league",
        "Points by the size of the field, ranked on the average of at least three starts.",
        {"points_by_starters": "5:10,6,3,1; 6:11,7,4,2; 7:12,8,5,2,1", "average": "yes", "min_starts": "3"},
    ),
    "tournament": Preset(
        "Tournament",
        "Tables of up to six, drawn at first and then filled by the standings.",
        {"table_size": "6", "grid": "dice", **_NO_EXTRAS},
    ),
}
