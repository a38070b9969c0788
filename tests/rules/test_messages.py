import json
import pickle
from fractions import Fraction

import pytest

from rules.messages import Listed, Message, Ordinal, Plural, SettingName, from_json, sentences, to_json

EVERY_KIND = Plural(
    "test.every_kind",
    "{who}: {count} point for {place}, by {setting}.",
    "{who}: {count} points for {place}, by {setting}.",
    count=Fraction(9, 2),
    who=Listed(["Ada", Message("test.guest", "a guest"), "{place}"]),
    place=Ordinal(12),
    setting=SettingName("points"),
)


def test_every_kind_of_parameter_is_worded_and_a_name_stays_text():
    assert str(EVERY_KIND) == "Ada, a guest and {place}: 4.5 points for 12th, by points."


@pytest.mark.parametrize(
    "copy", [lambda m: from_json(json.loads(json.dumps(to_json(m)))), lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_stored_message_comes_back_whole(copy):
    assert copy(EVERY_KIND) == EVERY_KIND
    assert str(copy(EVERY_KIND)) == str(EVERY_KIND)


def test_a_sentence_stored_without_an_id_reads_as_written():
    assert str(from_json("Renamed {this}")) == "Renamed {this}"


@pytest.mark.parametrize(("items", "expected"), [("", ""), ("A", "A"), ("AB", "A or B"), ("ABC", "A, B or C")])
def test_a_list_of_any_length(items, expected):
    assert str(Message("test.list", "{all}", all=Listed(items, "or"))) == expected


def test_a_sentence_is_said_once():
    one, two = Message("test.one", "One."), Message("test.two", "Two.")
    assert sentences([one, one]) == one
    assert str(sentences([one, two, one])) == "One. Two."
