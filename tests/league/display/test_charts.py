from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from league.display.charts import HEIGHT, LABEL_GAP, Series, codes, line_chart


def test_points_rise_and_first_place_is_at_the_top():
    assert line_chart("", ["1", "2"], [Series("Ada", 1, [0, 10])]).lines[0].points == f"0.0,{HEIGHT}.0 100.0,0.0"
    assert line_chart("", ["1", "2"], [Series("Ada", 1, [2, 1])], places=True).lines[0].end == 0


def test_team_mates_differ_by_more_than_colour():
    series = [Series("Ada", 1, [1, 2]), Series("Cy", 2, [1, 2]), Series("Bo", 1, [1, 2])]
    assert [line.dash for line in line_chart("", ["1", "2"], series).lines] == [0, 0, 1]


def test_codes_tell_namesakes_apart():
    names = ["Zoé Chicane", "Max Apex", "Mia Apex", "Ada Apex", "Bo"]
    assert codes(names) == ["CHI", "MAP", "MAP2", "AAP", "BO"]


def test_one_column_is_no_chart():
    assert line_chart("", ["1"], [Series("Ada", 1, [10])]) is None


@given(st.lists(st.lists(st.integers(-50, 10**7), min_size=3, max_size=3), min_size=1, max_size=10))
def test_lines_stay_inside_the_plot_and_labels_never_overlap(values):
    chart = line_chart("", ["1", "2", "3"], [Series("Ada", None, each) for each in values])
    labels = sorted(line.label_at for line in chart.lines)
    assert all(0 <= line.end <= HEIGHT for line in chart.lines)
    assert 0 <= labels[0] <= labels[-1] <= HEIGHT
    assert all(below - above > LABEL_GAP - 0.2 for above, below in pairwise(labels))
