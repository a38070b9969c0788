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
    assert "month-first" in report.warnings[0].message
    assert importer(line.format(3, "25/04/2026")).rounds[0].date == "2026-04-25"


def test_a_remembered_encoding_is_for_files_that_are_not_unicode(importer):
    importer("Łukasz Wałęsa\nBo".encode("cp1250"), encoding="cp1250")
    importer("Bo\nŁukasz Wałęsa".encode("cp1250"))
    importer("Cy\nŁukasz Wałęsa".encode())
    assert importer.drivers()["Łukasz Wałęsa"] == 22
