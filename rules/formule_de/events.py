"""What the commentary can say. The parameters are filled in only when a race is being watched."""

from enum import Enum

from rules.messages import Message, Plural


class Event(Enum):
    QUALIFYING_WEATHER = Message("formule_de.event.qualifying_weather", "Weather for qualifying: {weather}.")
    RACE_WEATHER = Message("formule_de.event.race_weather", "Weather for the race: {weather}.")
    WEATHER_CHANGE = Message("formule_de.event.weather_change", "The weather turns: {weather}.")
    TRIAL_LAP = Plural(
        "formule_de.event.trial_lap",
        "{car} laps in {count} move, and scores {score} ({fittings}).",
        "{car} laps in {count} moves, and scores {score} ({fittings}).",
        count=0,
    )
    TRIAL_CRASH = Message("formule_de.event.trial_crash", "{corner}: {car} flies off. The lap does not count.")
    TRIAL_ENGINE = Message("formule_de.event.trial_engine", "{car} blows the RSJ407C. The lap does not count.")
    POLE = Message("formule_de.event.pole", "{car} starts from pole position.")
    DESIGN = Message("formule_de.event.design", "Set-up for {car}: {fittings}. {design}.")
    TEAM_POINT = Message("formule_de.event.team_point", "{car} has a Team Point built into the car.")

    STALL = Message("formule_de.event.stall", "{car} stalls on the grid.")
    GREAT_START = Message("formule_de.event.great_start", "{car} makes a great start.")
    SKIP = Message("formule_de.event.skip", "{car} slams down from {high} to {low}.")
    DRIVER_POINT = Message("formule_de.event.driver_point", "{car} spends a Driver Point on one more space.")
    BRAKE = Plural(
        "formule_de.event.brake", "{car} brakes, using {count} brake.", "{car} brakes, using {count} brakes.", count=0
    )
    BLOCKED = Plural(
        "formule_de.event.blocked",
        "{car} is boxed in and loses {count} space.",
        "{car} is boxed in and loses {count} spaces.",
        count=0,
    )
    OVERSHOOT = Plural(
        "formule_de.event.overshoot",
        "{corner}: {car} overshoots by {count} space. Tires lost: {tires}.",
        "{corner}: {car} overshoots by {count} spaces. Tires lost: {tires}.",
        count=0,
    )
    SPIN = Message("formule_de.event.spin", "{car} has no tires left and spins.")
    DRAFT = Message("formule_de.event.draft", "{car} pulls out of the slipstream of {other}.")
    CONTACT = Message("formule_de.event.contact", "{car} loses bodywork in a brush with {other}.")
    ENGINE_DAMAGE = Message("formule_de.event.engine_damage", "{car} strains the engine.")
    SUSPENSION_DAMAGE = Message("formule_de.event.suspension_damage", "{car} damages the suspension on debris.")
    BROKEN = Message("formule_de.event.broken", "{car} is out, and rolls on. {reason}")
    STRANDED = Message("formule_de.event.stranded", "{car} is out, and stranded on the track. {reason}")
    COAST = Plural("formule_de.event.coast", "{car} coasts {count} space.", "{car} coasts {count} spaces.", count=0)
    OUT = Message("formule_de.event.out", "{car} is out. {reason}")

    PIT_ENTRY = Message("formule_de.event.pit_entry", "{car} dives into the pit lane.")
    TIRE_STOP = Message("formule_de.event.tire_stop", "{car} makes a pit stop: {compound}.")
    QUICK_STOP = Message("formule_de.event.quick_stop", "Quick work in the pit sends {car} straight out.")
    REPAIR_STOP = Message("formule_de.event.repair_stop", "{car} makes a pit stop: {compound}. Repairs: {parts}.")

    LEAD = Message("formule_de.event.lead", "{car} takes the lead from {other}.")
    LAP = Message("formule_de.event.lap", "{car} leads at the end of lap {lap}.")
    WIN = Message("formule_de.event.win", "{car} wins the race.")
    FINISH = Message("formule_de.event.finish", "{car} finishes {place}.")
    UNHURT = Message("formule_de.event.unhurt", "{car} walks away unhurt.")
    INJURED = Message("formule_de.event.injured", "{car} is injured.")
    CAREER_OVER = Message("formule_de.event.career_over", "{car} will not race again.")
    RESTARTED = Plural(
        "formule_de.event.restarted",
        "Red flag. The race will start again over {count} lap, in the present order.",
        "Red flag. The race will start again over {count} laps, in the present order.",
        count=0,
    )
    STOPPED = Message("formule_de.event.stopped", "Red flag. The race is over, and the order on the track stands.")
