"""One organiser and one phone, from an empty installation into a second season."""

from playwright.sync_api import expect

from league.models import Accident, League, Race
from league.selectors.tables import tables
from league.services.accounts import first_owner_link
from tests.support.accounts import PASSWORD
from tests.support.night import press, retire, tap


def test_a_season_is_run_from_a_phone_through_every_kind_of_mishap(phone):
    phone.on("dialog", lambda dialog: dialog.accept())
    set_up_a_league(phone)

    qualify(phone, Ada=21, Bo=22, Cy=23, Di=24, Ed=25, Flo=26)
    crash(phone, "Ada", 1, 9, first_lap=True)
    expect(phone.get_by_text("Ada misses the next race")).to_be_visible()
    press(phone, "Set the new grid", "link")
    tap(phone, "Cy", "Bo", "Di", "Flo", "Ed")
    press(phone, "Restart the race")
    expect(phone.get_by_text("from this grid: 1 Cy · 2 Bo · 3 Di · 4 Flo · 5 Ed.")).to_be_visible()
    tap(phone, "Bo", "Cy")
    phone.reload()
    finish(phone, "Di", "Ed", "Flo")
    assert points() == {"Bo": 10, "Cy": 6, "Di": 4, "Ed": 3, "Flo": 2}
    assert Race.objects.get(round__number=1).restarts == 1

    substitute(phone, "Ivy", injured="Ada")
    crash(phone, "Cy", 1, 2)
    phone.get_by_label("Died").tap()
    phone.get_by_label("The new driver's name").fill("Joy")
    press(phone, "Save")
    press(phone, "Enter the track order", "link")
    finish(phone, "Ivy", "Bo", "Di", "Ed", "Flo")
    assert Accident.objects.get(driver__name="Cy").fate == "died"
    assert Race.objects.get(round__number=2).stopped

    before = points()
    disqualify(phone, "Ivy")
    assert (points().get("Ivy"), points()["Bo"]) == (None, 20)
    press(phone, "Changes and undo", "link")
    press(phone, "Undo Disqualified Ivy")
    assert points() == before

    go_to_race_night(phone)
    press(phone, "Enter the result", "link")
    crash(phone, "Ed", 1, 20)
    press(phone, "Enter the track order", "link")
    finish(phone, "Joy", "Ada", "Bo", "Di", "Flo")
    assert points() == {"Bo": 20, "Di": 11, "Ivy": 10, "Joy": 10, "Ada": 6, "Cy": 6, "Ed": 6, "Flo": 6}

    roll_over(phone, champion="Bo")
    go_to_race_night(phone)
    expect(phone.get_by_text("Ed. Injured in round 3 of First")).to_be_visible()
    press(phone, "Pits", "link")
    expect(phone.locator(".order li").first).to_contain_text("Red")
    press(phone, "Result", "link")
    expect(phone.locator("[data-car]")).to_have_text(["Ada", "Bo", "Di", "Joy", "Flo"])


def points():
    lines = tables(League.objects.get().seasons.get(name="First")).drivers
    return {line.driver.name: line.standing.points for line in lines if line.standing.points}


def set_up_a_league(phone):
    phone.goto(first_owner_link())
    for label, text in {"Username": "ann", "Password": PASSWORD, "Password again": PASSWORD}.items():
        phone.get_by_label(label, exact=True).fill(text)
    press(phone, "Create the account")
    phone.get_by_label("League name").fill("Club")
    press(phone, "Start the league")
    open_a_season(phone, "First")
    phone.get_by_label("Drivers", exact=True).fill("Red: Ada, Bo\nBlue: Cy, Di\nGreen: Ed, Flo")
    press(phone, "Check the list")
    press(phone, "Enter them")


def open_a_season(phone, name):
    phone.get_by_label("Season name").fill(name)
    phone.get_by_label("Races", exact=True).fill("3")
    press(phone, "Open the season")


def go_to_race_night(phone):
    phone.goto("/leagues/club/")
    press(phone, "Run the night", "link")


def qualify(phone, **scores):
    go_to_race_night(phone)
    press(phone, "Pits", "link")
    press(phone, "Roll for them")
    press(phone, "Grid", "link")
    for name, score in scores.items():
        phone.get_by_label(f"{name}’s score").fill(str(score))
    press(phone, "Make the grid")
    press(phone, "On to the race", "link")


def crash(phone, name, first, second, first_lap=False):
    retire(phone, name, "bodywork")
    press(phone, "Make the accident roll")
    phone.get_by_label("still on lap 1").set_checked(first_lap)
    phone.get_by_label("First d20").fill(str(first))
    phone.get_by_label("Second, if serious").fill(str(second))
    press(phone, "Save the roll")


def finish(phone, *names):
    tap(phone, *names)
    press(phone, "Save the result")
    expect(phone.get_by_text("The result is saved")).to_be_visible()


def substitute(phone, name, injured):
    go_to_race_night(phone)
    press(phone, "Line-up", "link")
    phone.get_by_role("textbox").first.fill(name)
    press(phone, "Hand over the car")
    expect(phone.get_by_text(f"{name} stands in for {injured}")).to_be_visible()
    press(phone, "Result", "link")


def disqualify(phone, name):
    press(phone, "Correct it", "link")
    phone.get_by_label("Driver", exact=True).select_option(label=name)
    phone.get_by_label("Disqualify instead").tap()
    phone.get_by_label("Reason").fill("Underweight")
    press(phone, "Apply the penalty")


def roll_over(phone, champion):
    press(phone, "Manage", "link")
    press(phone, "Set-up", "link")
    press(phone, "Close the season")
    expect(phone.get_by_role("listitem").filter(has_text=f"Driver {champion}")).to_be_visible()
    press(phone, "Open the next season", "link")
    open_a_season(phone, "Second")
