"""What each of Cockpit's figures is called, by topic."""

from rules.messages import Message

TOPICS = {
    Message("cockpit.topic.race", "Race"): {
        "race.laps": Message("cockpit.figure.race.laps", "Laps"),
        "race.late_start": Message("cockpit.figure.race.late_start", "Late off the line on two dice of at most"),
        "race.whole_laps": Message(
            "cockpit.figure.race.whole_laps", "A lap counts only when driven all the way round (yes, no)"
        ),
        "race.finish_order": Message(
            "cockpit.figure.race.finish_order", "Finishers in one round go by (crossing, distance)"
        ),
        "qualifying.sessions": Message("cockpit.figure.qualifying.sessions", "Qualifying sessions (1, 2)"),
    },
    Message("cockpit.topic.movement", "Movement"): {
        "move.squares": Message("cockpit.figure.move.squares", "Squares moved in 1st to 6th gear"),
        "move.gear_change": Message("cockpit.figure.move.gear_change", "Gears changed in a turn, at most"),
        "move.turn": Message("cockpit.figure.move.turn", "Hex sides turned before a move, at most"),
        "move.turn_from_neutral": Message(
            "cockpit.figure.move.turn_from_neutral", "Hex sides turned from PM, at most (3 is any side)"
        ),
    },
    Message("cockpit.topic.events", "Events"): {
        "event.lap": Message("cockpit.figure.event.lap", "Lap completed"),
        "event.braking": Message("cockpit.figure.event.braking", "Deliberate braking"),
        "event.skid": Message("cockpit.figure.event.skid", "Skid"),
        "event.gravel_low": Message("cockpit.figure.event.gravel_low", "Gravel at low speed"),
        "event.gravel_high": Message("cockpit.figure.event.gravel_high", "Gravel at high speed"),
        "event.hitter_low": Message("cockpit.figure.event.hitter_low", "Hitting a car at low speed"),
        "event.hit_low": Message("cockpit.figure.event.hit_low", "Being hit at low speed"),
        "event.hitter_high": Message("cockpit.figure.event.hitter_high", "Hitting a car at high speed"),
        "event.hit_high": Message("cockpit.figure.event.hit_high", "Being hit at high speed"),
    },
    Message("cockpit.topic.control_panel", "Control panel"): {
        "suspension.quick": Message("cockpit.figure.suspension.quick", "Suspension: quick repair"),
        "suspension.slow": Message("cockpit.figure.suspension.slow", "Suspension: slow repair"),
        "suspension.limit": Message("cockpit.figure.suspension.limit", "Suspension: top gear -1"),
        "suspension.broken": Message("cockpit.figure.suspension.broken", "Suspension: not repairable, top gear -2"),
        "suspension.abandon": Message("cockpit.figure.suspension.abandon", "Suspension: abandon"),
        "tyres.quick": Message("cockpit.figure.tyres.quick", "Tyres: quick repair"),
        "tyres.slow": Message("cockpit.figure.tyres.slow", "Tyres: slow repair"),
        "tyres.limit": Message("cockpit.figure.tyres.limit", "Tyres: top gear -1"),
        "tyres.broken": Message("cockpit.figure.tyres.broken", "Tyres: not repairable, top gear -2"),
        "tyres.abandon": Message("cockpit.figure.tyres.abandon", "Tyres: abandon"),
        "spoiler.quick": Message("cockpit.figure.spoiler.quick", "Spoiler: quick repair"),
        "spoiler.slow": Message("cockpit.figure.spoiler.slow", "Spoiler: slow repair"),
        "spoiler.limit": Message("cockpit.figure.spoiler.limit", "Spoiler: top gear -1"),
        "spoiler.broken": Message("cockpit.figure.spoiler.broken", "Spoiler: not repairable, top gear -2"),
        "spoiler.abandon": Message("cockpit.figure.spoiler.abandon", "Spoiler: abandon"),
        "brakes.quick": Message("cockpit.figure.brakes.quick", "Brakes: quick repair"),
        "brakes.slow": Message("cockpit.figure.brakes.slow", "Brakes: slow repair"),
        "brakes.limit": Message("cockpit.figure.brakes.limit", "Brakes: top gear -1"),
        "brakes.broken": Message("cockpit.figure.brakes.broken", "Brakes: not repairable, top gear -2"),
        "brakes.abandon": Message("cockpit.figure.brakes.abandon", "Brakes: abandon"),
        "brakes.spent": Message("cockpit.figure.brakes.spent", "Brakes: no deliberate use from"),
        "move.limit_drop": Message(
            "cockpit.figure.move.limit_drop", "Gears dropped each turn by a car above its limit"
        ),
    },
    Message("cockpit.topic.weather", "Weather"): {
        "weather.sun": Message("cockpit.figure.weather.sun", "Sun cards in the deck"),
        "weather.rain": Message("cockpit.figure.weather.rain", "Rain cards in the deck"),
    },
}
LABELS = {key: label for labels in TOPICS.values() for key, label in labels.items()}
