"""Every message in the source can be found by xgettext, and an id means one thing."""

import ast
from collections import defaultdict

import pytest

from tests.support.servers import CHECKOUT

MECHANISM = CHECKOUT / "rules" / "messages.py"  # which also makes messages from stored ones


@pytest.fixture(scope="module")
def declared():
    """Each call of `Message` or `Plural`: where it is, and its id and texts."""
    sources = [
        file for package in ("config", "league", "races", "rules") for file in (CHECKOUT / package).rglob("*.py")
    ]
    return [
        (
            f"{file.relative_to(CHECKOUT)}:{node.lineno}",
            [
                getattr(argument, "value", None) if isinstance(argument, ast.Constant) else None
                for argument in node.args
            ],
        )
        for file in sources
        if file != MECHANISM
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Message", "Plural")
    ]


def test_ids_and_texts_are_literals(declared):
    assert len(declared) > 1000
    assert [where for where, arguments in declared if None in arguments] == []


def test_an_id_has_one_text(declared):
    texts = defaultdict(set)
    for _, (message_id, *text) in declared:
        texts[message_id].add(tuple(text))
    assert {message_id: each for message_id, each in texts.items() if len(each) > 1} == {}
