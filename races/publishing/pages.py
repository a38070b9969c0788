"""A page rewritten to work as a file. What needs the server is taken out, and every link becomes relative."""

from collections.abc import Callable
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from races.publishing.visitor import HOST

_NEEDS_SERVER = f'[data-needs-server], form:not([method="dialog"]), meta[content*="{HOST}"]'
_ONLY_A_LINK = "nav a, footer a, a.button"


class Target(NamedTuple):
    href: str
    saved_as: str = ""  # the name that the server would have given a download


def as_static(
    page: str, *, target_of: Callable[[str], Target | None], fragment_at: Callable[[str], str], footnote: str
) -> str:
    """The page as a static file.

    `target_of` says where a link now leads, or None if nowhere. `fragment_at` gives what the page would load.
    """
    tree = LexborHTMLParser(page)
    for placeholder in tree.css('[hx-get][hx-trigger="load"]'):
        placeholder.inner_html = fragment_at(placeholder.attrs["hx-get"] or "")
        if placeholder.attributes.get("hx-swap") == "outerHTML":
            placeholder.unwrap(delete_empty=True)
    while needy := tree.css_first(_NEEDS_SERVER):
        needy.decompose()
    for node in tree.css("[hx-get], [hx-post], [hx-boost]"):
        for name in [name for name in node.attributes if name.startswith("hx-")]:
            del node.attrs[name]
    lone = {node.mem_id for node in tree.css(_ONLY_A_LINK)}
    for attribute in ("href", "src"):
        for node in reversed(tree.css(f"[{attribute}]")):
            _relink(node, attribute, target_of(node.attrs[attribute] or ""), is_lone=node.mem_id in lone)
    if footer := tree.css_first("footer > *"):
        footer.insert_child(f" {footnote}")
    return tree.html or ""


def _relink(node: LexborNode, attribute: str, target: Target | None, *, is_lone: bool) -> None:
    if target:
        node.attrs[attribute] = target.href
        if target.saved_as and node.tag == "a":
            node.attrs["download"] = target.saved_as
    elif node.tag == "a" and not is_lone:  # its words are part of a sentence or a table
        node.unwrap(delete_empty=True)
    else:
        node.decompose()
