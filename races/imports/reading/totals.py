"""Tables of totals under the results, which are checked against ours."""

from collections.abc import Iterator

from races.imports.reading import values
from races.imports.reading.rows import Total
from races.imports.reading.sheets import Line
from races.imports.reading.words import Role, header_role


def totals_below(lines: list[Line], index: int | None, label: str) -> Iterator[Total]:
    """They are the teams', except under a header that names drivers. `index` is the usual column of totals."""
    driver = None
    for line in lines:
        roles = [header_role(cell) for cell in line.cells]
        name = line.cell(driver) or next((cell for cell in line.filled if values.place(cell) is None), "")
        text = line.cell(index) or line.filled[-1]
        if (points := values.points(text)) is None:
            if len(line.filled) == 1 or {Role.TEAM, Role.DRIVER} & set(roles):
                driver = roles.index(Role.DRIVER) if Role.DRIVER in roles else None
                index = next((roles.index(role) for role in (Role.TOTAL, Role.POINTS) if role in roles), index)
        elif name:
            yield Total(line.number, label, text, points, *(("", name) if driver is None else (name, "")))
