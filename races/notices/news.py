"""Deciding what a league has to be told, by comparing how things stand with what it was last told.

Nothing here runs during a save. So a notice cannot hold one up, and a slip that is mended at once is never posted.
"""

import datetime
import hashlib
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from league.display import round_news
from league.models import League, Round
from league.selectors.answers import round_answers
from league.selectors.results import classifications
from league.selectors.seasons import last_played, rounds_to_run, soonest_first
from races.live.selectors import seats_of, turns_go_out
from races.models import LiveRace, LiveState, MailSubscription, Notice, NoticeSettings
from races.notices.outbox import Recipients, discord, queue, subscribers
from rules.messages import Day, Message

SETTLES_IN = timedelta(seconds=30)
AHEAD = timedelta(days=14)  # a night is announced, and a result is news, within this of its date
REMINDER_DAYS, REMINDER_HOUR = 2, 10
REMINDER_AFTER = timedelta(hours=12)  # at the soonest, after the announcement
CORRECTIONS_FOR = timedelta(days=90)
UNDATED_FOR = timedelta(days=90)  # how long members wait for the new date of a postponed round
AWAY_FOR = timedelta(minutes=2)
Topic = Notice.Topic
_WITHDRAWN = Message("notices.withdrawn", "The result has been withdrawn.")
_PLANS_CHANGED = Message("notices.plans_changed", "The plans have changed.")
_TAKING_BACK: dict[str, list[Message]] = {
    Topic.ANNOUNCEMENT: [_PLANS_CHANGED, round_news.CANCELLED],
    Topic.RESULT: [_WITHDRAWN],
}


def look_for_news(told: NoticeSettings) -> None:
    league = told.league
    everyone = [*discord(told), *subscribers(league)]
    _tell_turns(told)
    if league.changes.filter(at__gt=timezone.now() - SETTLES_IN).exists():
        return
    _follow_removals(league, everyone)
    tell_results(told, everyone)
    _tell_nights(told, everyone)


def site_of(told: NoticeSettings) -> str:
    site: str = settings.PITWALL_URL or told.site
    return site


def _follow_removals(league: League, to: Recipients) -> None:
    """Takes back what still stands of a round that is gone. One that an undo brings back gets its notices again."""
    orphans = league.notices.filter(round=None, topic__in=(*_TAKING_BACK, Topic.REMINDER)).order_by("pk")
    latest = {(notice.topic, _round_id(notice)): notice for notice in orphans}
    back = Round.objects.filter(season__league=league).in_bulk([round_id for _, round_id in latest])
    for (topic, round_id), last in latest.items():
        if round_id in back:
            orphans.filter(key__startswith=f"{topic} {round_id} ").update(round=round_id)
        elif last.stands_until and last.stands_until >= _now(league).date():
            key, home = _key(topic, round_id, last), reverse("league", args=[league.slug])
            queue(league, key, to, _TAKING_BACK[topic], topic=topic, headline=last.headline, path=home)


def tell_results(told: NoticeSettings, to: Recipients) -> None:
    """Tells of each season's latest result, and of corrections to those told.

    Of a whole season brought in at once, only the last round is news.
    """
    league = told.league
    if told.results_seen_at == league.stamp:
        return
    today = _now(league).date()
    known = Round.objects.filter(
        notices__league=league, notices__topic=Topic.RESULT, notices__created_at__gt=timezone.now() - CORRECTIONS_FOR
    )
    latest = filter(
        None, map(last_played, league.seasons.filter(Q(closed=False) | Q(rounds__date__gte=today - AHEAD)).distinct())
    )
    for round_ in {
        *known.select_related("season__league"),
        *(each for each in latest if (each.date or today) >= today - AHEAD),
    }:
        _tell_result(round_, to)
    NoticeSettings.objects.filter(pk=told.pk).update(results_seen_at=league.stamp)


def _tell_result(round_: Round, to: Recipients) -> None:
    races, last = classifications(round_), _last(round_, Topic.RESULT)
    if last is None and not all(race.lines for race in races):
        return
    lines = round_news.result_lines(round_, races) if any(race.lines for race in races) else []
    stands_until = _now(round_.season.league).date() + AHEAD if lines else None
    if last is not None:
        lines = [Message("notices.corrected", "The result has been corrected."), *lines] if lines else [_WITHDRAWN]
    order = [
        [(line.result.driver_id, line.score.place, str(line.score.status)) for line in race.lines] for race in races
    ]
    adjusted = round_.adjustments.order_by("pk").values_list("driver", "team", "points")
    _tell(round_, Topic.RESULT, [*order, *adjusted], to, lines, stands_until)


def _tell_nights(told: NoticeSettings, to: Recipients) -> None:
    league, now = told.league, _now(told.league)
    for season in league.seasons.filter(closed=False):
        soon = [
            each
            for each in soonest_first(rounds_to_run(season))
            if each.state == Round.State.SCHEDULED and each.date and each.date >= now.date()
        ]
        announced = season.rounds.filter(notices__topic=Topic.ANNOUNCEMENT, results=None).distinct()
        for round_ in {*announced, *(each for each in soon[:1] if each.date and each.date <= now.date() + AHEAD)}:
            is_past = round_.state == Round.State.SCHEDULED and round_.date and round_.date < now.date()
            if not is_past:
                changed = [_PLANS_CHANGED] * bool(_last(round_, Topic.ANNOUNCEMENT))
                plans = (
                    (round_.state, round_.date, round_.time) if round_.state == Round.State.SCHEDULED else round_.state
                )
                lines = [*changed, *round_news.announcement_lines(round_)]
                _tell(round_, Topic.ANNOUNCEMENT, plans, to, lines, _expected_until(round_, now.date()))
        for round_ in soon[:1]:
            _remind(told, round_, now)


def _expected_until(round_: Round, today: datetime.date) -> datetime.date | None:
    """The last day on which members who hear these plans still expect the round."""
    if round_.state == Round.State.CANCELLED:
        return None
    return round_.date if round_.state == Round.State.SCHEDULED and round_.date else today + UNDATED_FOR


def catch_up(league: League, to: MailSubscription | None) -> None:
    """Gives a new webhook or a newly confirmed address the announcements that stand, if it has not had them."""
    ahead = Round.objects.filter(
        season__league=league,
        season__closed=False,
        state=Round.State.SCHEDULED,
        date__gte=_now(league).date(),
        results=None,
    )
    for round_ in ahead.filter(notices__topic=Topic.ANNOUNCEMENT).distinct().order_by("date"):
        if announcement := _last(round_, Topic.ANNOUNCEMENT):
            announcement.deliveries.get_or_create(subscription=to)


def _remind(told: NoticeSettings, round_: Round, now: datetime.datetime) -> None:
    announcement = _last(round_, Topic.ANNOUNCEMENT)
    if round_.date is None or announcement is None or announcement.created_at > now - REMINDER_AFTER:
        return
    is_time = now.date() >= round_.date - timedelta(days=REMINDER_DAYS) and now.hour >= REMINDER_HOUR
    has_begun = round_.date == now.date() and round_.time is not None and round_.time <= now.time()
    if has_begun or not is_time or round_.notices.filter(topic=Topic.REMINDER, facts=_digest(round_.date)).exists():
        return
    answers = round_answers(round_)
    if reminder := answers.reminder(site_of(told) + _path(round_)):
        silent = subscribers(told.league).filter(membership__user__players__drivers__in=answers.silent).distinct()
        _tell(round_, Topic.REMINDER, round_.date, [*discord(told), *silent], [reminder])


def _tell_turns(told: NoticeSettings) -> None:
    """Tells a person whom a slow race has been waiting for."""
    waiting = LiveRace.objects.filter(
        season__league=told.league, state=LiveState.RUNNING, changed_at__lt=timezone.now() - AWAY_FOR
    )
    for live in waiting.exclude(awaited=None).select_related("race__round", "season__league").defer("saved", "shown"):
        seats = seats_of(live)
        seat = seats[live.awaited or 0]
        if turns_go_out(live, seats):
            player = seat.driver.player if seat.driver else None
            theirs = subscribers(told.league).filter(
                membership__user__in=filter(None, [seat.user_id, player and player.user_id])
            )
            lines = [Message("notices.your_turn", "It is your turn, {driver}.", driver=seat.name)]
            if live.due_at:
                lines.append(_move_by(live.due_at.astimezone(told.league.zone)))
            to = [*(discord(told) if live.race else []), *theirs]
            queue(
                told.league,
                f"turn {live.pk} {live.step}",
                to,
                lines,
                topic=Topic.TURN,
                headline=live.title,
                path=live.get_absolute_url(),
            )


def _move_by(deadline: datetime.datetime) -> Message:
    """With its time zone, since whoever races from afar may live in another."""
    return Message(
        "notices.move_by",
        "You have until {day} at {time} ({zone}). After that a bot makes the move.",
        day=Day(deadline.date().isoformat(), with_weekday=True),
        time=f"{deadline:%H:%M}",
        zone=str(deadline.tzinfo),
    )


def _tell(
    round_: Round,
    topic: Notice.Topic,
    facts: object,
    to: Recipients,
    lines: Sequence[Message],
    stands_until: datetime.date | None = None,
) -> None:
    """Makes a notice, unless the last one on this topic told the same facts."""
    last, digest = _last(round_, topic), _digest(facts)
    if last is None or last.facts != digest:
        queue(
            round_.season.league,
            _key(topic, round_.pk, last),
            to,
            lines,
            round=round_,
            topic=topic,
            facts=digest,
            stands_until=stands_until,
            headline=round_news.headline(round_),
            path=_path(round_),
        )


def _last(round_: Round, topic: Notice.Topic) -> Notice | None:
    return round_.notices.filter(topic=topic).order_by("pk").last()


def _key(topic: str, round_id: int, last: Notice | None) -> str:
    return f"{topic} {round_id} {last.pk if last else 0}"


def _round_id(notice: Notice) -> int:
    """From its key, which outlasts the round."""
    return int(notice.key.split()[1])


def _digest(facts: object) -> str:
    return hashlib.blake2s(repr(facts).encode()).hexdigest()


def _path(round_: Round) -> str:
    return reverse("round", args=[round_.season.league.slug, round_.season.slug, round_.number])


def _now(league: League) -> datetime.datetime:
    return timezone.now().astimezone(league.zone)
