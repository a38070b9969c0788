"""What to import, and where: the payload of an import's job."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from league.names import MAX_NAME, clean_slug, tidy
from races.imports.reading.choices import Choices
from rules.messages import Message

EVERY_SEASON = ""


@dataclass(frozen=True)
class ImportRequest:
    """What to import, and where to.

    The league and the season are slugs, and are made if they are missing. With no season, the file names them.
    """

    league: str
    season: str
    file_name: str = ""
    choices: Choices = field(default_factory=Choices)
    dry_run: bool = False
    season_name: str = ""  # as it was typed, for a season that has to be made
    previewed: str = ""  # the `Report.digest` that was confirmed; any other outcome is previewed again

    def __post_init__(self) -> None:
        object.__setattr__(self, "league", clean_slug(self.league, "league"))
        object.__setattr__(self, "season", self.season and clean_slug(self.season, "season"))
        object.__setattr__(self, "file_name", tidy(self.file_name)[:MAX_NAME])

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "ImportRequest":
        return cls(**{**data, "choices": Choices.from_data(data["choices"])})

    def to_data(self) -> dict[str, Any]:
        return asdict(self) | {"choices": self.choices.to_data()}

    @property
    def source(self) -> Message | str:
        return self.file_name or Message("import.pasted", "pasted results")


def subject_of(payload: Mapping[str, Any]) -> Message:
    """The file and the season, for the list of jobs."""
    request = ImportRequest.from_data(payload)
    if request.season == EVERY_SEASON:
        return Message("import.subject_every_season", "{file}, into each season that it holds", file=request.source)
    season = request.season_name or request.season
    return Message("import.subject", "{file}, into the season {season}", file=request.source, season=season)
