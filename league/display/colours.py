"""Team colours, kept legible whatever an organiser picks."""

from collections.abc import Iterable

Rgb = tuple[int, int, int]

BLACK: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)
DARK_SURFACE: Rgb = (22, 26, 33)  # --surface in theme.css
LINE_CONTRAST = 3  # what WCAG asks of a graphic


def rgb(colour: str) -> Rgb:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red, green, blue


def contrast(one: Rgb, other: Rgb) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(colour: Rgb) -> Rgb:
    return max(BLACK, WHITE, key=lambda ink: contrast(ink, colour))


def visible_on(colour: Rgb, surface: Rgb) -> Rgb:
    """The colour, lightened or darkened just enough to draw a line with."""
    ink = ink_on(surface)
    while contrast(colour, surface) < LINE_CONTRAST:
        red, green, blue = (round(part + (target - part) / 10) for part, target in zip(colour, ink, strict=True))
        colour = red, green, blue
    return colour


def stylesheet(teams: Iterable[tuple[int, str]]) -> str:
    """A class for each `(id, colour)`: the content security policy allows no inline style."""
    return "".join(_rule(team, rgb(colour)) for team, colour in teams)


def _rule(team: int, colour: Rgb) -> str:
    line = f"light-dark({_hex(visible_on(colour, WHITE))},{_hex(visible_on(colour, DARK_SURFACE))})"
    return f".team-{team}{{--team:{_hex(colour)};--team-ink:{_hex(ink_on(colour))};--team-line:{line}}}\n"


def _hex(colour: Rgb) -> str:
    return f"#{bytes(colour).hex()}"


def _luminance(colour: Rgb) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in (each / 255 for each in colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
