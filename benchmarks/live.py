"""Many online races at once, each on its own circuit, with people who move at a steady pace and watch each other."""

import json
import time
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from statistics import quantiles
from typing import Any

import psutil
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import connection
from django.db.models import F
from django.utils import timezone

from benchmarks._load import Server, serving
from benchmarks.import_ import invented_season
from config.management.arguments import positive
from config.processes import running, worker_command
from league.models import Access, Season
from league.services.leagues import create_league, link_player, set_role
from league.services.roster import add_player, update_driver
from league.services.samples import enter_sample_field
from league.services.seasons import create_season
from league.services.tokens import issue_token
from races.imports.reading.choices import Choices
from races.imports.request import ImportRequest
from races.imports.services import start_import
from races.jobs.kinds import Queue
from races.lab.services import start_experiment
from races.models import Job, JobState, LiveRace, LiveSeat, LiveState
from races.tracks.selectors import bundled_tracks
from races.tracks.services import add_track
from rules.championship.terms import Game, OptionalRule, Skill

PEOPLE = 4
LAPS = 3
_IMPORTS = {"import": (16, 28), "large-import": (200, 100)}  # rounds and cars
_POLL, _POLL_WHILE_BOTS_DRIVE = 1.0, 0.25  # seconds, as the page has them


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--races", type=positive, default=20)
    parser.add_argument("--seconds", type=positive, default=120)
    parser.add_argument("--pace", type=positive, default=5, help="the seconds between one person's decisions")
    parser.add_argument("--game", type=Game, choices=list(Game), default=Game.FORMULE_DE)
    parser.add_argument("--lap", type=int, choices=range(1, LAPS + 1), default=1, help="bots drive until this lap")
    parser.add_argument("--beside", choices=[*_IMPORTS, "lab"], help="a job that starts a third of the way through")


@dataclass
class _Race:
    address: str
    tokens: dict[int, str]  # by driver
    answered: list[float] = field(default_factory=list)  # seconds
    sent_at: dict[int, tuple[int, float]] = field(default_factory=dict)  # by step: the driver, and when
    seen_after: list[float] = field(default_factory=list)
    bots_took: list[float] = field(default_factory=list)  # from a move until its driver sees a person's turn again
    errors: int = 0


def run(options: Namespace) -> dict[str, object]:
    seasons = [_club(number, options.game) for number in range(options.races)]
    connection.close()
    with serving() as server, running(worker_command(Queue.LIVE, 1)) as workers, ExitStack() as others:
        if options.beside:
            others.enter_context(running(worker_command(Queue.LAB if options.beside == "lab" else Queue.JOBS, 1)))
        races = [_open(server, *each) for each in seasons]
        if options.lap > 1:
            _let_bots_drive_until(options.lap)
        processes = [*server.processes, *(psutil.Process(child.pid) for child in workers.children)]
        until, peaks = time.monotonic() + options.seconds, [0] * len(processes)
        cpu_before = _cpu_seconds(processes)
        with ThreadPoolExecutor(options.races * PEOPLE + 1) as pool:
            beside = pool.submit(_start_job, options.beside, options.seconds / 3) if options.beside else None
            seats = [(race, driver) for race in races for driver in race.tokens]
            people = [
                pool.submit(_drive, server, *seat, options.pace, until, n / len(seats)) for n, seat in enumerate(seats)
            ]
            while not all(person.done() for person in people):
                peaks = [max(peak, each.memory_info().rss) for peak, each in zip(peaks, processes, strict=True)]
                time.sleep(0.2)
            for person in people:
                person.result()
            job_seconds = beside.result() if beside else []
        cpu = zip(_cpu_seconds(processes), cpu_before, strict=True)
        *web, worker, own, machine = (after - before for after, before in cpu)
    answered, seen = [s for race in races for s in race.answered], [s for race in races for s in race.seen_after]
    return {
        "races": len(races),
        "moves": len(answered),
        "errors": sum(race.errors for race in races),
        **({"job_seconds": job_seconds} if job_seconds else {}),
        "move_answered_ms": _spread(answered),
        "seen_by_others_ms": _spread(seen),
        "bots_took_ms": _spread([s for race in races for s in race.bots_took]),
        "web_cores": sum(web) / options.seconds,
        "worker_cores": worker / options.seconds,
        "other_programs_cores": max(0, machine - own - worker - sum(web)) / options.seconds,
        "web_peak_megabytes": max(peaks[:-1]) / 2**20,
        "worker_peak_megabytes": peaks[-1] / 2**20,
    }


def _start_job(kind: str, after: float) -> list[float]:
    """The seconds that an import's preview and its saving took. A lab run is left to outlast the races."""
    time.sleep(after)
    season = create_season(create_league("beside", actor=None), "2026", actor=None)
    if kind == "lab":
        start_experiment(season, "Monza", OptionalRule.HIGH_WING, 1000, actor=None)
        return []
    data, choices, seconds = invented_season(*_IMPORTS[kind]), Choices(settings={"max_races": "200"}), []
    for dry_run in (True, False):
        started = time.monotonic()
        job = start_import(season.league, ImportRequest("beside", "old", "old.csv", choices, dry_run), data, user=None)
        while not Job.objects.get(pk=job.pk).is_finished:
            time.sleep(0.1)
        if (job := Job.objects.get(pk=job.pk)).state != JobState.DONE:
            raise CommandError(str(job.error))
        seconds.append(time.monotonic() - started)
    return seconds


def _cpu_seconds(processes: list[psutil.Process]) -> list[float]:
    """Those of each process, then of this one, then of the whole machine."""
    machine = psutil.cpu_times()
    ours = [sum(each.cpu_times()[:2]) for each in (*processes, psutil.Process())]
    return [*ours, machine.user + machine.system + getattr(machine, "nice", 0)]


def _let_bots_drive_until(lap: int) -> None:
    """The web processes see none of those laps, so each meets them all at its first move."""
    LiveSeat.objects.filter(is_person=True).update(bot_until_lap=lap)
    LiveRace.objects.update(awaited=None, due_at=timezone.now(), version=F("version") + 1)
    while LiveRace.objects.filter(state=LiveState.RUNNING, awaited=None).exists():
        time.sleep(0.5)


def _spread(seconds: list[float]) -> dict[str, float]:
    marks = quantiles(seconds, n=20)
    return {"median": 1000 * marks[9], "95th_percentile": 1000 * marks[18], "longest": 1000 * max(seconds)}


def _club(number: int, game: Game) -> tuple[Season, str, dict[int, str]]:
    """A season, a circuit that no other race has, and a token for each of its people."""
    league = create_league(f"club-{number}", actor=None)
    season = create_season(league, "2026", game=game, actor=None)
    enter_sample_field(season, actor=None)
    bundled = bundled_tracks(season)
    track = bundled[number % len(bundled)]
    name = track.name
    if number >= len(bundled):
        name = add_track(season, f"{track.name} {number}", f"{track.text}\n# {number}", actor=None).name
    tokens = {}
    for driver in league.drivers.order_by("pk")[:PEOPLE]:
        user = User.objects.create_user(f"{league.slug}-{driver.pk}")
        set_role(league, user, Access.PLAYER, actor=None)
        player = add_player(league, user.username, actor=None)
        link_player(league, user, player, actor=None)
        update_driver(driver, player=player, skill=Skill.CLUB, actor=None)
        tokens[driver.pk] = f"Bearer {issue_token(league, user, 'bench')}"
    return season, name, tokens


def _open(server: Server, season: Season, track: str, tokens: dict[int, str]) -> _Race:
    address = f"/api/v1/leagues/{season.league.slug}/seasons/{season.slug}/live-races/"
    body = json.dumps({"track": track, "laps": LAPS, "people": list(tokens)})
    _, answer = server.request("POST", address, body, Authorization=next(iter(tokens.values())))
    return _Race(f"{address}{json.loads(answer)['id']}/", tokens)


def _drive(server: Server, race: _Race, driver: int, pace: int, until: float, offset: float) -> None:
    """One person's page. It answers with the cheapest option, but no sooner than `pace` after its last answer."""
    state: dict[str, Any] = {"step": 0, "version": 0, "turn": None, "state": "running"}
    time.sleep(offset * _POLL)
    ready_at = time.monotonic() + offset * pace
    moved_at = None
    while (now := time.monotonic()) < until and state["state"] == "running":
        turn, step = state["turn"], state["step"]
        if turn and turn["may_move"] and now >= ready_at:
            safe = [option for option in turn["options"] if option["risk"] == "free"] or turn["options"]
            body = json.dumps({"step": step, "answer": safe[-1 if turn["kind"] == "gear" else 0]["answer"]})
            race.sent_at[step], ready_at = (driver, now), now + pace
            status, answer = server.request("POST", f"{race.address}moves/", body, Authorization=race.tokens[driver])
            race.answered.append(time.monotonic() - now)
            moved_at = now if status == 200 and not json.loads(answer)["turn"] else None
        else:
            address = f"{race.address}?since={step}&seen={state['version']}"
            status, answer = server.request("GET", address, Authorization=race.tokens[driver])
        race.errors += status not in (200, 204)
        if status == 200:
            state = json.loads(answer)
            moves = (race.sent_at.get(each) for each in range(step, state["step"]))
            race.seen_after += [time.monotonic() - move[1] for move in moves if move and move[0] != driver]
            if moved_at and state["turn"]:
                race.bots_took.append(time.monotonic() - moved_at)
                moved_at = None
        time.sleep(_POLL if state["turn"] else _POLL_WHILE_BOTS_DRIVE)
