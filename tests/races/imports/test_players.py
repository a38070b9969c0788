"""Each imported driver has a player, unless the import is told otherwise."""

import pytest
from django.core.management import call_command

from league.models import Driver


@pytest.mark.parametrize(("flags", "bo"), [([], "Bo"), (["--no-players"], None)])
def test_a_new_driver_is_played_by_a_namesake_unless_told_otherwise(db, tmp_path, flags, bo):
    sheet = tmp_path / "season.csv"
    sheet.write_text("round,driver,player,position\n1,Ada,Ann,1\n1,Bo,,2\n")
    call_command("import_results", str(sheet), "--league", "club", "--season", "2026", *flags)
    assert dict(Driver.objects.values_list("name", "player__name")) == {"Ada": "Ann", "Bo": bo}
