from league.models import League, Season
from league.wording import api_words, html_words, words
from rules.messages import Labelled, Message, SettingName, from_json, to_json

FULL = Message("test.full", "{name} <must> wait: see {setting}.", name="<b>Ada</b>", setting=SettingName("table_size"))


def test_a_person_reads_a_settings_label_and_a_program_its_key():
    assert words(FULL) == "<b>Ada</b> <must> wait: see “Most cars at a table”."
    assert api_words(FULL) == str(FULL) == "<b>Ada</b> <must> wait: see table_size."


def test_a_person_reads_a_stored_values_label_and_a_program_the_value():
    said = from_json(to_json(Message("test.is", "It is {it}.", it=Labelled("own", Message("test.own", "<its own>")))))
    assert (words(said), html_words(said)) == ("It is <its own>.", "It is &lt;its own&gt;.")
    assert api_words(said) == str(said) == "It is own."


def test_a_page_links_the_setting_and_escapes_the_rest():
    html = html_words(FULL, Season(slug="2026", league=League(slug="club")))
    assert html.startswith('&lt;b&gt;Ada&lt;/b&gt; &lt;must&gt; wait: see <a href="/leagues/club/2026/')
    assert html.endswith('#id_table_size">“Most cars at a table”</a>.')
