from datetime import date

import pytest

from rules.championship.terms import Cause, Status
from tests.races.imports.files import problems, questions, read, results, sample


def only_row(header, line):
    return read(f"driver;{header}\nAna;{line}").rounds[0].rows[0]


def dates(*texts, **choices):
    lines = [f"{number};{text};Ana;1" for number, text in enumerate(texts, 1)]
    return read("\n".join(["round;date;driver;place", *lines]), **choices)


@pytest.mark.parametrize("name", ["long-french-excel.csv", "long-no-round-status-column.txt", "wide-places.xlsx"])
def test_each_sample_reads_as_the_clean_one(name):
    assert results(sample(name)) == results(sample("clean.csv"))


@pytest.mark.parametrize(
    ("header", "retired", "disqualified"),
    [
        ("Round,Driver,Team,Pos.", "Ret", "DQ"),
        ("MANCHE,PILOTE,ÉCURIE,PLACE", "Abd.", "Disqualifié"),
        ("Etapa,Piloto,Equipe,Posição", "Abandono", "Desclassificado"),
        ("Lauf,Fahrer,Rennstall,Platz", "Ausfall", "disqualifiziert"),
        ("Gara,Pilota,Scuderia,Posizione", "Rit", "SQ"),
        ("Ronda,Piloto,Escudería,Puesto", "Retirado", "Descalificado"),
    ],
)
def test_headers_and_status_words_are_known_in_six_languages(header, retired, disqualified):
    (race,) = read(f"{header}\n3,Ana,Red,1\n3,Bo,Red,{retired}\n3,Cy,Blue,{disqualified}").rounds
    assert race.number == 3
    assert [(row.team, row.status.code) for row in race.rows] == [("Red", ""), ("Red", "DNF"), ("Blue", "DSQ")]


@pytest.mark.parametrize("text", ["1", "1.", "1st", "P1", "p 1", "1er", "1º", "1°", "1.0", "1,0", "１", "01", "1e+00"])
def test_a_place_may_be_written_in_many_ways(text):
    assert only_row("place", text).place == 1


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("DNF", "DNF Ret ab Abd. abandon"),
        ("DSQ", "DSQ DQ EX"),
        ("DNS", "DNS WD np"),
        ("DNQ", "DNQ DNPQ Nq"),
        ("NC", "NC"),
    ],
)
def test_status_words(code, words):
    assert {only_row("place", word).status.code for word in words.split()} == {code}


@pytest.mark.parametrize("word", ["", "DNA", "x", "-"])
def test_an_absent_driver_has_no_result(word):
    assert results(f"driver,place\nAna,1\nBo,{word}") == [{"Ana": 1}]


@pytest.mark.parametrize(("header", "line"), [("place;status", "7;DNF"), ("place", "7 (DNF)")])
def test_a_numbered_place_beside_a_retirement_is_classified(header, line):
    row = only_row(header, line)
    assert (row.place, row.status, row.reason) == (7, Status.FINISHED, "DNF")


def test_a_place_of_zero_is_asked_about():
    text = "driver,place\nAna,1\nBo,0"
    assert "--status" in questions(text)["statuses:0"].flag
    assert results(text, statuses={"0": "retired"}) == [{"Ana": 1, "Bo": "DNF"}]
    assert results(text, statuses={"0": "absent"}) == [{"Ana": 1}]


def test_an_unknown_word_is_asked_about_once_and_listed_on_every_line():
    text = "driver,place\nAna,Boom\nBo,boom!"
    assert list(questions(text)) == ["statuses:boom"]
    assert problems(text) == [(2, "place", "Boom"), (3, "place", "boom!")]
    assert results(text, statuses={"BOOM": "retired"}) == [{"Ana": "DNF", "Bo": "DNF"}]


def test_every_bad_cell_is_listed():
    text = "round,date,driver,place,laps\n1,2026-01-09,Ana,1.5,3\nx,,Bo,2,3\n1,2026-02-30,Cy,3,many\n1,,,4,3"
    assert sorted(problems(text)) == [
        (2, "place", "1.5"),
        (3, "round", "x"),
        (4, "date", "2026-02-30"),
        (4, "laps", "many"),
        (5, "driver", ""),
    ]


def test_the_details_of_a_result_are_read():
    header = "place;grid;laps;reason;cause;out order;table;stands in for"
    row = only_row(header, "DNF;4;2;Turn 3;heavy_overshoot;1;B;Bo")
    assert (row.grid, row.laps, row.reason, row.cause) == (4, 2, "Turn 3", Cause.HEAVY_OVERSHOOT)
    assert (row.out_order, row.table, row.stands_in_for) == (1, 2, "Bo")
    assert only_row("place;grid;place penalty", "1;PL;2").places_dropped == 2


@pytest.mark.parametrize(
    "text",
    [
        *("2026-01-31", "2026/1/31", "31/01/2026", "1/31/26", "31.01.2026", "31 Jan 2026", "January 31st, 2026"),
        *("31-janv.-26", "31 de enero de 2026", "Sat 31/01/2026", "46053", "2026-01-31T20:00:00", "31. Januar 2026"),
    ],
)
def test_a_date_may_be_written_in_many_ways(text):
    assert dates(text).rounds[0].date == date(2026, 1, 31)


def test_day_or_month_first_is_asked_unless_another_date_settles_it():
    assert "--dates day-first" in dates("01/02/2026").findings.questions["dates"].flag
    assert dates("01/02/2026", dates="month-first").rounds[0].date == date(2026, 1, 2)
    assert dates("01/02/2026", "13/02/2026").rounds[0].date == date(2026, 2, 1)
    assert dates("01/02/2026", "02/13/2026").rounds[0].date == date(2026, 1, 2)


def test_a_round_written_once_as_in_merged_cells_covers_the_rows_below():
    text = "round,race,driver,place\n1,Spa,Ana,1\n,,Bo,2\n2,Monza,Bo,1\n,,Ana,2"
    assert results(text) == [{"Ana": 1, "Bo": 2}, {"Bo": 1, "Ana": 2}]


def test_one_round_cannot_have_two_names():
    assert problems("round,race,driver,place\n1,Spa,Ana,1\n1,Monza,Bo,2") == [(3, "race", "Monza")]


def test_a_circuit_visited_twice_is_two_rounds():
    assert len(results("track,driver,place\nSpa,Ana,1\nMonza,Ana,1\nSpa,Ana,DNF")) == 3


def test_a_single_race_takes_its_name_and_date_from_the_lines_above():
    (race,) = read("Club night\nRace:,Monaco\nDate:,9 Jan 2026\nLaps:,3\n\nPos,Driver\n1,Ana\n2,Bo").rounds
    assert (race.number, race.name, race.date, len(race.rows)) == (None, "Monaco", date(2026, 1, 9), 2)


def test_races_may_follow_each_other_under_titles():
    reading = read("Round 1: Spa\nPos,Driver\n1,Ana\n\nRound 2: Monza\nPos,Driver\n1,Bo")
    assert [(race.number, race.name) for race in reading.rounds] == [(1, "Spa"), (2, "Monza")]


def test_a_file_of_several_seasons_gives_the_one_asked_for():
    text = "season,round,driver,place\n2025,1,Ana,1\n2026,1,Bo,1"
    assert results(text, season="2026") == [{"Bo": 1}]
    assert read(text, season="2027").findings.blocked


def test_unknown_headers_can_be_named_by_header_or_letter():
    text = "Wedstrijd,Rijder,Plek\nSpa,Ana,2\nSpa,Bo,1"
    assert "--column" in read(text).findings.problems[0].message
    assert results(text, columns={"rijder": "driver", "C": "position"}) == [{"Ana": 2, "Bo": 1}]


def test_a_season_with_no_column_of_places_is_not_taken_in_row_order():
    assert "finishing places" in read("round,driver\n1,Ana\n1,Bo").findings.problems[0].message


def test_first_and_last_names_are_joined():
    assert results("First name,Last name,Place\nAna,Lima,1") == [{"Ana Lima": 1}]


@pytest.mark.parametrize("header", ["#", "", "N°"])
def test_an_unlabelled_column_that_counts_from_one_holds_the_places(header):
    assert results(f"{header},Driver\n1,Ana\n2,Bo\nDNF,Cy") == [{"Ana": 1, "Bo": 2, "Cy": "DNF"}]


def test_a_races_name_may_carry_its_number():
    assert [(race.number, race.name) for race in read("race,driver,place\nR7 Spa,Ana,1").rounds] == [(7, "Spa")]


def test_a_file_with_no_header_loses_no_row():
    text = "3,Spa,Ana,Red,1\n3,Spa,Bo,Red,2"
    assert [column.header for column in read(text).columns] == [""] * 5
    assert results(text, columns={"A": "round", "B": "race", "C": "driver", "E": "position"}) == [{"Ana": 1, "Bo": 2}]


def test_a_team_called_total_is_no_row_of_totals():
    assert results("team,driver,place\nTotal,Ana,1") == [{"Ana": 1}]


@pytest.mark.parametrize("text", ["2do", "2da", "2º lugar", "2nd place", "2. Platz", "2° posto", "2ème place"])
def test_a_place_may_be_spelt_out(text):
    assert only_row("place", text).place == 2


@pytest.mark.parametrize(
    "text",
    [
        "Round,Driver,Team,Pos\n1,Ana,Red,1\n1,Bo,Blue,2\n\nTeam,Points\nRed,10\nBlue,6",
        "Pos,Driver,Team,Pts\n1,Ana,Red,10\n2,Bo,Blue,6\n\nPos,Team,Pts\n1,Red,10\n2,Blue,6",
        "Round,Driver,Team,Pos\n1,Ana,Red,1\n1,Bo,Blue,2\n\nTeam,Spa,Total\nRed,10,10\nBlue,6,6",
        "Pos,Driver,Pts\n1,Ana,10\n2,Bo,6\n\nTeams\n1,Red,10\n2,Blue,6",
    ],
)
def test_a_team_table_under_the_results_gives_totals(text):
    assert results(text) == [{"Ana": 1, "Bo": 2}]
    assert [(total.team, total.points) for total in read(text).totals] == [("Red", 10), ("Blue", 6)]


def test_standings_under_the_results_are_checked(importer):
    report = importer("Round,Driver,Pos\n1,Ana,1\n1,Bo,2\n\nStandings\nPos,Driver,Pts\n1,ANA,10\n2,Bo,7")
    assert importer.drivers() == {"Ana": 10, "Bo": 6}
    assert [(each.line, each.value) for each in report.warnings] == [(8, "7")]


@pytest.mark.parametrize(
    "lines",
    [
        "(no.),(name),(1-10),(pts)\n1,Ana,1,10\n1,Bo,2,6",
        "-,,-,-\n1,Ana,1,10\n1,Bo,2,6",
        "Manche,Pilote,Place,Points\n1,Ana,1,10\n1,Bo,2,6",
        '1,Ana,1,10\n"""",Bo,2,6',
        "1,Ana,1,10\n1,Bo,2,6\n1 Total,,,16",
        "1,Ana,1,10\n1,Bo,2,6\n2,,,0\n,,,#N/A",
    ],
)
def test_units_dittos_subtotals_and_rows_kept_ready_change_nothing(lines):
    assert results(f"Round,Driver,Pos,Pts\n{lines}") == [{"Ana": 1, "Bo": 2}]


@pytest.mark.parametrize(
    "text",
    [
        "Pos,Driver\nSpa\n1,Ana\n2,Bo\nMonza\n1,Bo",
        "Spa\nPos,Driver\n1,Ana\n2,Bo\n\nMonza\nPos,Driver\n1,Bo",
        "1ª Carrera - Spa\nPos,Driver\n1,Ana\n2,Bo\n\n2ª Carrera - Monza\nPos,Driver\n1,Bo",
        "Spa,,,Monza\nPos,Driver,,Pos,Driver\n1,Ana,,1,Bo\n2,Bo",
    ],
)
def test_each_race_may_stand_under_its_name(text):
    assert results(text) == [{"Ana": 1, "Bo": 2}, {"Bo": 1}]
    assert [race.name for race in read(text).rounds] == ["Spa", "Monza"]


def test_standings_beside_the_results_are_passed_over():
    text = "Round,Driver,Pos,,Driver,Total\n1,Ana,1,,Bo,16\n2,Bo,1,,Ana,10\n,,,,Cy,0"
    assert results(text) == [{"Ana": 1}, {"Bo": 1}]
    assert "column E" in read(text).findings.warnings[0].message


def test_a_table_above_the_one_that_is_read_is_reported():
    assert [each.line for each in read("Pos,Driver\n1,Ana\n\nPos,Driver,Team\n1,Bo,Red").findings.warnings] == [1]


def test_standings_are_not_taken_for_a_race():
    text = "Pos,Driver,Wins,Pts\n1,Ana,2,20\n2,Bo,0,12"
    assert "standings" in read(text).findings.problems[0].message
    assert results(text, columns={"Wins": "ignore"}) == [{"Ana": 1, "Bo": 2}]


def test_results_under_a_team_table_are_not_dropped():
    assert problems("Round,Driver,Pos\n1,Ana,1\n\nTeam,Points\nRed,10\n\n2,Ana,1")


@pytest.mark.parametrize("text", ["14-Mar", "March 14th", "14/03", "14.03.", "29 Feb"])
def test_a_date_with_no_year_is_left_out_with_one_warning(text):
    reading = read(f"Round,Date,Driver,Pos\n1,{text},Ana,1\n1,{text},Bo,2")
    assert not reading.findings.blocked
    assert reading.rounds[0].date is None
    assert ["no year" in each.message for each in reading.findings.warnings] == [True]


def test_dates_with_no_year_still_tell_races_apart():
    assert results("Date,Driver,Pos\n14-Mar,Ana,1\n21-Mar,Bo,1") == [{"Ana": 1}, {"Bo": 1}]


def test_a_date_with_no_year_above_a_race_is_reported():
    assert "no year" in read("Date: 14-Mar\nPos,Driver\n1,Ana\n2,Bo").findings.warnings[0].message


@pytest.mark.parametrize("header", ["Race #,Race", "Race,Race"])
def test_a_races_number_and_name_may_share_a_header(header):
    reading = read(f"{header},Driver,Pos\n1,Spa,Ana,1\n1,Spa,Bo,2\n2,Monza,Bo,1")
    assert [(race.number, race.name, len(race.rows)) for race in reading.rounds] == [(1, "Spa", 2), (2, "Monza", 1)]


@pytest.mark.parametrize("above", ["Date,Circuit,Heat,Sections\n2026-03-13,Spa,1,6", "Race,Winner,Second\nSpa,Ana,Bo"])
def test_a_races_particulars_above_it_are_no_grid(above):
    assert results(f"{above}\n\nPos,Driver\n1,Ana\n2,Bo\n3,Cy") == [{"Ana": 1, "Bo": 2, "Cy": 3}]


def test_a_single_win_is_a_single_race():
    assert results("Pos,Driver,Wins\n1,Ana,1\n2,Bo,0") == [{"Ana": 1, "Bo": 2}]
