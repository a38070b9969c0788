from league.selectors import title
from league.services import results


def test_the_rounds_left_agree_with_the_facts_when_a_write_comes_between(club, monkeypatch):
    race, read = club.run(1, "Ada Bo"), title.history_to

    def read_then_clear(season):
        records = read(season)
        results.clear_result(race, actor=None)
        return records

    monkeypatch.setattr(title, "history_to", read_then_clear)
    assert [(each.number, each.tables) for each in title.season_outlook(club.season).left] == [(2, 1), (3, 1), (4, 1)]
