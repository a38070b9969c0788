from league.models import League
from races.models import ImportMemory
from tests.races.imports.files import xlsx
from tests.races.imports.sheets import said
from tests.support.messages import says


def test_a_league_remembers_its_headers_and_status_words(importer):
    importer("Rijder,Plek\nAda,1\nBo,Pech", columns={"Rijder": "driver", "B": "position"}, statuses={"pech": "retired"})
    importer("Plek,Rijder\n1,Bo\nPECH,Ada")
    assert importer.drivers() == {"Ada": 10, "Bo": 10}
    assert importer.refused("Plek,Rijder\n1,Bo\nPECH,Ada", league="other").blocked


def test_a_remembered_answer_settles_the_same_question_but_never_overrules_a_file(importer):
    line = "round,date,driver,place\n{},{},Ada,1"
    importer(line.format(1, "01/02/2026"), dates="month-first")
    report = importer(line.format(2, "03/04/2026"))
    assert report.rounds[0].date == "2026-03-04"
    assert says(said(report.warnings), "import.answered_before")
    assert importer(line.format(3, "25/04/2026")).rounds[0].date == "2026-04-25"


def test_a_remembered_encoding_is_for_files_that_are_not_unicode(importer):
    importer("Łukasz Wałęsa\nBo".encode("cp1250"), encoding="cp1250")
    importer("Bo\nŁukasz Wałęsa".encode("cp1250"))
    importer("Cy\nŁukasz Wałęsa".encode())
    assert importer.drivers()["Łukasz Wałęsa"] == 22


def test_a_race_set_to_not_read_is_read_in_the_next_file(importer):
    sheet = "Driver,Spa,Quarry\nAda,1,1\nBo,2,2"
    importer(sheet, columns={"Quarry": "ignore"})
    assert importer(sheet).changed
    assert importer.drivers()["Ada"] == 20


def test_a_tab_is_asked_for_again_and_what_an_earlier_release_remembered_drops_nothing(club, importer):
    ImportMemory.objects.create(league=League.objects.get(), choices={"sheet": "A", "columns": {"quarry": "ignore"}})
    tabs = xlsx(A=[["Driver", "Pos"], ["Ada", 1], ["Bo", 2]], B=[["Driver", "Pos"], ["Bo", 1], ["Cy", 2]])
    assert importer.asks(tabs).key == "sheet"
    assert len(importer("Driver,Harbour,Quarry\nAda,1,1\nBo,2,2").rounds) == 2
    importer(tabs, sheet="B")
    assert importer.asks(tabs).key == "sheet"


def test_a_first_weeks_column_of_places_does_not_hide_the_races_that_come_beside_it(importer):
    importer("Driver,Harbour\nAda,1\nBo,2", columns={"Harbour": "position"})
    second_week = "Driver,Harbour,Quarry\nAda,1,2\nBo,2,1"
    assert importer.asks(second_week).key == "columns:Harbour"
    importer(second_week, columns={"Harbour": "results"})
    importer("Driver,Harbour,Quarry,Mill\nAda,1,2,1\nBo,2,1,2")
    assert importer.drivers() == {"Ada": 26, "Bo": 22}


def test_a_race_that_looked_like_standings_does_not_let_the_next_standings_in(importer):
    sheet = "Pos,Driver,Tally\n1,Ada,74\n2,Bo,61\n3,Cy,58"
    assert importer.asks(sheet, overwrite=True).flag == "--answer ranking=race"
    importer(sheet, answers={"ranking": "race"})
    assert importer.drivers() == {"Ada": 10, "Bo": 6, "Cy": 4}
    assert importer.asks("Pos,Driver,Tally\n1,Bo,80\n2,Ada,77\n3,Cy,60").key == "answers:ranking"


def test_a_first_week_that_was_asked_about_grows_with_no_question(importer):
    first = "Driver,Harbour\nAda,1\nBo,2\nCy,3"
    assert importer.asks(first).key == "columns:Harbour"
    importer(first, columns={"Harbour": "results"})
    importer("Driver,Harbour,Mill\nAda,1,3\nBo,2,1\nCy,3,2")
    assert importer.drivers() == {"Bo": 16, "Ada": 14, "Cy": 10}
