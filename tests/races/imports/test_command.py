import pytest
from django.core.management import CommandError, call_command

from league.models import League
from tests.races.imports.files import SAMPLES

pytestmark = pytest.mark.django_db


def run(file, *flags):
    call_command("import_results", str(file), "--league", "club", "--season", "2026", *flags)


def test_the_summary_goes_to_standard_output_and_warnings_to_standard_error(capsys):
    run(SAMPLES / "wide-points-one-wrong-total.csv")
    out, err = capsys.readouterr()
    assert out.splitlines()[0] == "Imported 39 results: 4 rounds added."
    assert "line 4" in err


def test_a_dry_run_prints_the_preview(capsys):
    run(SAMPLES / "long-french-excel.csv", "--dry-run")
    out = " ".join(capsys.readouterr().out.split())
    for text in ("cp1252", "D Pilote Driver", "New teams: Volpe", "3 Spa 2026-03-13 9 added", "1 Nan Null 22 new"):
        assert text in out
    assert not League.objects.exists()


@pytest.mark.parametrize("flags", [(), ("--dry-run",)])
def test_a_refusal_names_each_row_and_the_flags_that_settle_it(tmp_path, flags):
    (tmp_path / "race.csv").write_text("date,driver,place\n01/02/2026,Ada,1\n01/02/2026,Bo,Boom")
    with pytest.raises(CommandError) as refusal:
        run(tmp_path / "race.csv", *flags)
    for text in ('line 3, column place, value "Boom"', "--status boom=VALUE", "--dates day-first"):
        assert text in str(refusal.value)
    run(tmp_path / "race.csv", "--status", "Boom=retired", "--dates", "day-first", *flags)


def test_a_near_match_names_the_flag_that_joins_the_two(tmp_path, importer):
    importer("Zoé\nBo")
    (tmp_path / "race.txt").write_text("Bo\nZoe")
    with pytest.raises(CommandError, match="--driver 'Zoe=Zoé' or --driver Zoe=Zoe"):
        run(tmp_path / "race.txt")
    run(tmp_path / "race.txt", "--driver", "Zoe=Zoé")
    assert importer.drivers() == {"Bo": 16, "Zoé": 16}


def test_a_conflict_shows_both_sides_and_one_flag_lets_the_file_win(tmp_path, capsys, club):
    club.run(1, "Ada Bo")
    (tmp_path / "race.csv").write_text("round,driver,place\n1,Bo,1\n1,Ada,2")
    with pytest.raises(
        CommandError, match=r"(?s)--overwrite or --answer round-1=pitwall.*Round 1, Bo: in Pitwall 2nd; in the file 1st"
    ):
        run(tmp_path / "race.csv")
    run(tmp_path / "race.csv", "--overwrite")
    assert "Round 1 Bo 2nd 1st" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("file", "flags", "message"),
    [
        ("missing.csv", (), "cannot be read"),
        ("clean.csv", ("--set", "points"), "KEY=VALUE"),
        ("clean.csv", ("--column", "A=pilot"), "Use one of"),
        ("clean.csv", ("--encoding", "klingon"), "klingon"),
        ("clean.csv", ("--round", "0"), "from 1"),
        ("clean.csv", ("--season", "a/b"), "address"),
    ],
)
def test_bad_arguments_get_a_message(file, flags, message):
    with pytest.raises(CommandError, match=message):
        run(SAMPLES / file, *flags)
