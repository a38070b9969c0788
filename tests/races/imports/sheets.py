"""Sheets as a club keeps them, written from finishing orders such as "Ada Bo Cy"."""


def wide(*orders, headers=None):
    """A row for each driver and a column for each race."""
    races = [order.split() for order in orders]
    lines = [["Driver", *(headers or [f"R{number}" for number in range(1, len(races) + 1)])]]
    for driver in dict.fromkeys(driver for race in races for driver in race):
        lines.append([driver, *(str(race.index(driver) + 1) if driver in race else "" for race in races)])
    return "\n".join(map(",".join, lines))


def long(*orders, first=1):
    """A row for each car in each race."""
    rows = (
        f"{number},{driver},{place}"
        for number, order in enumerate(orders, first)
        for place, driver in enumerate(order.split(), 1)
    )
    return "\n".join(["round,driver,position", *rows])


def said(remarks):
    return [each.message for each in remarks]


def shown(differences):
    return [(str(each.who), str(each.before), str(each.after)) for each in differences]
