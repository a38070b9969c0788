"""What an organiser waits for: the CPU time and queries of race night's pages, with 3 seasons on record and with 30."""

from argparse import ArgumentParser, Namespace
from typing import Any

from benchmarks._releases import Figures, add_against, time_pages
from config.management.arguments import positive

PAGES = ("standings", "sheet", "race_night", "result_form", "records")
SEASONS = (3, 30)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--repeats", type=positive, default=15, help="readings of each page (default: 15)")
    add_against(parser)


def run(options: Namespace) -> dict[str, Any]:
    pages = time_pages("members_pages", options.repeats, options.against)
    saves = time_pages("saves_by_field", 1, options.against)
    ours, *others = (_arranged(*each) for each in zip(pages, saves, strict=True))
    for other in others:
        ours["against"] = other
        ours["five_pages_against_ratio"] = {
            size: round(cpu_ms / other["five_pages_cpu_ms"][size], 2)
            for size, cpu_ms in ours["five_pages_cpu_ms"].items()
        }
    return ours


def _arranged(pages: Figures, saves: Figures) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for row in (*PAGES, "save"):
        figures[row] = {f"{seasons}_seasons": dict(pages[f"{row} {seasons}"]) for seasons in SEASONS}
        for seasons in SEASONS if row in PAGES else ():
            figures[row][f"{seasons}_seasons"]["first_cpu_ms"] = pages[f"{row} {seasons} first"]["cpu_ms"]
        figures[row]["30_to_3_ratio"] = round(pages[f"{row} 30"]["cpu_ms"] / pages[f"{row} 3"]["cpu_ms"], 2)
    figures["five_pages_cpu_ms"] = {
        f"{seasons}_seasons": round(sum(pages[f"{page} {seasons}"]["cpu_ms"] for page in PAGES), 2)
        for seasons in SEASONS
    }
    figures["save_queries"] = {f"{cars}_cars": saves[f"save {cars} cars"]["queries"] for cars in (10, 100)}
    return figures
