"""A season's field: who is entered, for which team, and what they bring with them."""

from collections import Counter
from collections.abc import Collection, Iterable

from league.models import Driver, Entry, Opening, Result, Season, Seat, Spend, Team
from league.selectors.facts import careers_over, season_record
from league.selectors.seasons import seasons_in_order
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import check_season
from league.services.roster import add_named
from rules.championship import facts
from rules.championship.terms import PointKind, Role
from rules.errors import IllegalError
from rules.messages import Message, Plural, SettingName
from rules.numbers import as_decimal


def enter(
    season: Season, driver: Driver, team: Team | None, *, actor: Actor, role: Role = Role.REGULAR, ranked: bool = True
) -> Entry:
    """Enters a driver, or changes the entry. A new team is a transfer from now on: past results stay put."""
    with change(season, actor, entered(driver.name, team.name if team else "")) as log:
        entry = season.entries.filter(driver=driver).first()
        if entry is None and driver.pk in careers_over(season, 0):
            raise IllegalError(
                Message("entry.career_over", "{driver}'s career is over. Name a new driver.", driver=driver.name),
                "driver",
            )
        joins = entry is None or (entry.team, entry.role) != (team, role)
        if joins and role is Role.REGULAR and team and not has_room(season, team, driver):
            raise IllegalError(
                Plural(
                    "entry.team_full",
                    "{team} already has its {count} regular driver, the most that {setting} allows. "
                    "Enter {driver} as an alternate, or move another driver first.",
                    "{team} already has its {count} regular drivers, the most that {setting} allows. "
                    "Enter {driver} as an alternate, or move another driver first.",
                    count=season.rules.cars_per_team,
                    team=team.name,
                    setting=SettingName("cars_per_team"),
                    driver=driver.name,
                ),
                "team",
            )
        if entry is None:
            return log.create(Entry(season=season, driver=driver, team=team, role=role, ranked=ranked))
        if entry.team != team:
            _reseat(log, season, driver, team)
        return log.update(entry, team=team, role=role, ranked=ranked)


def entered(driver: str, team: str) -> Message:
    """The history's summary of an entry."""
    if team:
        return Message("entry.entered_for_team", "Entered {driver} for {team}", driver=driver, team=team)
    return Message("entry.entered", "Entered {driver}", driver=driver)


def transfer(
    season: Season,
    driver: Driver,
    team: Team | None,
    *,
    actor: Actor,
    whole_season: bool = False,
    role: Role | None = None,
) -> None:
    """Moves a driver to a team from now on or, as a correction, with every result of the season."""
    to = team.name if team else Message("entry.no_team", "no team")
    if whole_season:
        summary = Message(
            "entry.team_corrected", "Corrected the team of {driver} to {team}", driver=driver.name, team=to
        )
    else:
        summary = Message("entry.transferred", "Transferred {driver} to {team}", driver=driver.name, team=to)
    with change(season, actor, summary) as log:
        entry = _entry(season, driver)
        enter(season, driver, team, actor=actor, role=role or Role(entry.role), ranked=entry.ranked)
        if whole_season:
            _correct_team(log, season, driver, team)
            check_season(season)


def withdraw(season: Season, driver: Driver, *, actor: Actor) -> None:
    """Takes out a driver who has not raced."""
    summary = Message("entry.withdrawn", "Took {driver} out of {season}", driver=driver.name, season=season.name)
    with change(season, actor, summary) as log:
        entry = _entry(season, driver)
        if any(
            rows.filter(race__round__season=season).exists()
            for rows in (driver.results, driver.spends, driver.accidents)
        ):
            raise IllegalError(
                Message(
                    "entry.has_raced",
                    "{driver} has raced this season. Record that they leave instead.",
                    driver=driver.name,
                ),
                "driver",
            )
        log.delete_all(Seat.objects.filter(round__season=season, driver=driver))
        log.delete(entry)


def name_successor(season: Season, driver: Driver, name: str, *, actor: Actor) -> Driver:
    """Enters the player's new driver, who takes over the seat, on 0 points, from the race after the accident."""
    summary = Message("successor.named", "{successor} succeeds {driver}", successor=name.strip(), driver=driver.name)
    with change(season, actor, summary) as log:
        ended = careers_over(season).get(driver.pk)
        if ended is None:
            raise IllegalError(
                Message("successor.career_not_over", "{driver}'s career is not over.", driver=driver.name), "driver"
            )
        if already := Driver.objects.filter(replaces=driver).first():
            raise IllegalError(
                Message(
                    "successor.already_named",
                    "{successor} has already succeeded {driver}.",
                    successor=already.name,
                    driver=driver.name,
                ),
                "name",
            )
        new = Driver(league=season.league, name=name, player=driver.player, skill=driver.skill, replaces=driver)
        add_named([new], actor=actor)
        seat = season.entries.filter(driver=driver).first() or driver.entries.get(season=ended.season)
        log.create(Entry(season=season, driver=new, team=seat.team, role=seat.role))
        enter_in_later_seasons(log, season, seat, new)
    return new


def enter_in_later_seasons(log: ChangeLog, season: Season, seat: Entry, driver: Driver) -> None:
    """Gives the seat, in seasons opened while it stood empty, to a successor or to its driver whose career goes on."""
    seasons = seasons_in_order(season.league)
    for later in (each for each in seasons[seasons.index(season) + 1 :] if not each.closed):
        has_carried_field = later.opened_as_next and later.game == season.game and later.entries.exists()
        carried = seat if has_carried_field and seat.role != Role.GUEST and seat.leaves_after is None else None
        old = later.entries.filter(driver=seat.driver_id).first() or carried
        is_free = seat.driver_id == driver.pk or seat.driver_id in careers_over(later)
        if old and is_free and not later.entries.filter(driver=driver).exists():
            is_full = old.role == Role.REGULAR and old.team and not has_room(later, old.team, driver)
            role = Role.ALTERNATE if is_full else old.role
            log.create(Entry(season=later, driver=driver, team=old.team, role=role))


def set_opening(season: Season, who: Driver | Team, opening: facts.Opening, *, actor: Actor) -> None:
    """Figures for the two years before. All noughts clears them."""
    subject = {"driver" if isinstance(who, Driver) else "team": who}
    values = opening._asdict() | {
        name: as_decimal(getattr(opening, name)) for name in ("two_years_ago", "last_year", "owed")
    }
    with change(season, actor, Message("opening.set", "Set the opening figures of {who}", who=who.name)) as log:
        stored = season.openings.filter(**subject)
        if opening == facts.Opening():
            log.delete_all(stored)
        elif row := stored.first():
            log.update(row, **values)
        else:
            log.create(Opening(season=season, **subject, **values))


def enter_newcomers(log: ChangeLog, season: Season, cars: Iterable[tuple[Driver, Team | None, bool]]) -> None:
    """Enters those who turn up in a race: (driver, team, is a stand-in). They are regulars where there is room."""
    entries = list(season.entries.values_list("driver", "team", "role"))
    in_field = {driver for driver, _, _ in entries}
    regulars: Counter[int | None] = Counter(team for _, team, role in entries if role == Role.REGULAR)
    new = []
    for driver, team, stand_in in cars:
        if driver.pk not in in_field:
            in_field.add(driver.pk)
            regular = not stand_in and (team is None or regulars[team.pk] < season.rules.cars_per_team)
            regulars[team.pk if team else None] += regular
            role = Role.REGULAR if regular else Role.ALTERNATE
            new.append(Entry(season=season, driver=driver, team=team, role=role))
    log.create_all(new)


def follow_results(season: Season, drivers: Collection[int], *, actor: Actor) -> None:
    """After an import: these drivers are with the teams last raced for, whose latest drivers are their regulars."""
    with change(season, actor, Message("field.follows_results", "Brought the field up to date")) as log:
        latest: dict[int, tuple[int, int | None]] = {}
        for turn, round_ in enumerate(season_record(season).facts.rounds):
            cars = (car for race in round_.races for car in race.cars if car.stands_in_for is None)
            latest |= {car.driver: (turn, car.team) for car in cars}
        entries = list(season.entries.filter(leaves_after=None).exclude(role=Role.GUEST))
        ended = careers_over(season)
        regulars: Counter[int | None] = Counter()
        for entry in sorted(entries, key=lambda entry: (-latest.get(entry.driver_id, (-1, None))[0], entry.pk)):
            raced_for = latest.get(entry.driver_id, (0, None))[1] if entry.driver_id in drivers else None
            team = raced_for or entry.team_id
            role = entry.role
            if entry.driver_id not in ended and (entry.driver_id in latest or role == Role.REGULAR):
                regulars[team] += 1
                has_room = team is None or season.rules.table_size or regulars[team] <= season.rules.cars_per_team
                role = Role.REGULAR if has_room else Role.ALTERNATE
            if (team, role) != (entry.team_id, entry.role):
                log.update(entry, team_id=team, role=role)


def _entry(season: Season, driver: Driver) -> Entry:
    entry = season.entries.filter(driver=driver).first()
    if entry is None:
        raise IllegalError(
            Message("entry.missing", "{driver} is not entered in {season}.", driver=driver.name, season=season.name),
            "driver",
        )
    return entry


def has_room(season: Season, team: Team, driver: Driver) -> bool:
    """Whether the team has a car free. With several tables it can be any size, since its cars need not meet."""
    regulars = season.entries.filter(team=team, role=Role.REGULAR, leaves_after=None).exclude(driver=driver)
    active = regulars.exclude(driver__in=list(careers_over(season)))
    return bool(season.rules.table_size) or active.count() < season.rules.cars_per_team


def _correct_team(log: ChangeLog, season: Season, driver: Driver, team: Team | None) -> None:
    """The driver's car changes team whoever drove it, and so do the Team Points that it was given."""
    results = Result.objects.filter(round__season=season)
    for result in results.filter(driver=driver, stands_in_for=None) | results.filter(stands_in_for=driver):
        log.update(result, team=team)
        for spend in result.race.spends.filter(driver=result.driver).exclude(team=None):
            if team is None:
                log.delete(spend)
            else:
                log.update(spend, team=team)
    for result in results.filter(driver=driver).exclude(stands_in_for=None):
        log.update(result, own_team=team)


def _reseat(log: ChangeLog, season: Season, driver: Driver, team: Team | None) -> None:
    """A transfer reaches the line-ups already made for races still to run, and the old team gets its points back."""
    given = Spend.objects.filter(race__round__season=season, race__source="", driver=driver, kind=PointKind.TEAM)
    log.delete_all(given.exclude(race__in=driver.seats.exclude(stands_in_for=None).values("race")))
    for seat in Seat.objects.filter(round__season=season, race__source="", driver=driver, stands_in_for=None):
        log.update(seat, team=team)
