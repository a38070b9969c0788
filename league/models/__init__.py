"""The record: League -> Season -> Round -> Race -> Result. It holds facts, and everything else is derived."""

from league.models.accounts import ClubLink, Founder, JoinRequest, Link
from league.models.base import Fact, Named
from league.models.leagues import Access, Change, League, Logo, Membership
from league.models.questions import Question
from league.models.races import Accident, Attendance, Draft, Race, Result, Roll, Seat, Spend
from league.models.roster import Alias, Circuit, Driver, Player, Team
from league.models.seasons import Adjustment, Entry, Opening, Round, Season, Vote
from league.models.tokens import ApiToken

__all__ = [
    "Access",
    "Accident",
    "Adjustment",
    "Alias",
    "ApiToken",
    "Attendance",
    "Change",
    "Circuit",
    "ClubLink",
    "Draft",
    "Driver",
    "Entry",
    "Fact",
    "Founder",
    "JoinRequest",
    "League",
    "Link",
    "Logo",
    "Membership",
    "Named",
    "Opening",
    "Player",
    "Question",
    "Race",
    "Result",
    "Roll",
    "Round",
    "Season",
    "Seat",
    "Spend",
    "Team",
    "Vote",
]
