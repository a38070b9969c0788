"""A report as the command line prints it."""

from collections.abc import Iterator, Sequence

from races.imports.report import Move, Report


def preview_lines(report: Report) -> Iterator[str]:
    if report.how_read:
        yield f"Read as: {report.how_read}"
    columns = [(each.letter, each.header, each.meaning, each.sample[:40]) for each in report.columns]
    yield from _table("Columns", ("", "Header", "Read as", "Example"), columns)
    for title, names in (("Settings", report.settings), ("New drivers", report.new_drivers)):
        yield from ["", f"{title}: {', '.join(names)}"] if names else []
    yield from [f"New teams: {', '.join(report.new_teams)}"] if report.new_teams else []
    rounds = [(str(each.number), each.title, each.date, str(each.cars), each.effect) for each in report.rounds]
    yield from _table("Rounds", ("", "Race", "Date", "Cars", ""), rounds)
    for title, moves in (("Drivers", report.drivers), ("Teams", report.teams)):
        yield from _table(title, ("", "Name", "Points", "Before"), [_move(move) for move in moves])
    yield ""


def warning_lines(report: Report) -> Iterator[str]:
    yield from (f"Warning: {warning}" for warning in report.warnings)
    for match in report.near_matches:
        yield (
            f'Warning: the new {match.kind} "{match.name}" resembles {" and ".join(match.candidates)}, and is kept '
            f'apart. To import them as one, give --{match.kind} "{match.name}={match.candidates[0]}".'
        )


def _move(move: Move) -> tuple[str, ...]:
    before = f"{move.points_before} (position {move.rank_before})" if move.points_before else "new"
    return move.rank, move.name, move.points, before if move.changed else "the same"


def _table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    if rows:
        widths = [max(map(len, cells)) for cells in zip(header, *rows, strict=True)]
        yield from ("", title)
        for row in (header, *rows):
            yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()
