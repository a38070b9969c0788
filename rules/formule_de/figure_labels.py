"""What each of Formule Dé's figures is called, by topic."""

from rules.messages import Message

TOPICS = {
    Message("formule_de.topic.movement", "Movement"): {
        "gear_1": Message("formule_de.figure.gear_1", "1st gear, roll: spaces"),
        "gear_2": Message("formule_de.figure.gear_2", "2nd gear"),
        "gear_3": Message("formule_de.figure.gear_3", "3rd gear"),
        "gear_4": Message("formule_de.figure.gear_4", "4th gear"),
        "gear_5": Message("formule_de.figure.gear_5", "5th gear"),
        "gear_6": Message("formule_de.figure.gear_6", "6th gear"),
    },
    Message("formule_de.topic.field", "Field"): {
        "laps": Message("formule_de.figure.laps", "Laps in a race"),
    },
    Message("formule_de.topic.car_design", "Car design"): {
        "construction_points": Message("formule_de.figure.construction_points", "Construction points"),
        "least_points": Message("formule_de.figure.least_points", "Least points in each part"),
        "team_point_worth": Message("formule_de.figure.team_point_worth", "Points added by a Team Point"),
    },
    Message("formule_de.topic.start", "Start"): {
        "stall_on": Message("formule_de.figure.stall_on", "Stalls on a roll up to"),
        "great_start_on": Message("formule_de.figure.great_start_on", "Great start on a roll from"),
        "great_start_spaces": Message("formule_de.figure.great_start_spaces", "Spaces for a great start"),
    },
    Message("formule_de.topic.shifting", "Shifting"): {
        "skip_one": Message("formule_de.figure.skip_one", "Skipping one gear: fuel, brakes, engine"),
        "skip_two": Message("formule_de.figure.skip_two", "Skipping two gears"),
        "skip_three": Message("formule_de.figure.skip_three", "Skipping three gears"),
    },
    Message("formule_de.topic.straights", "Straights"): {
        "lane_changes": Message("formule_de.figure.lane_changes", "Lane changes in a move"),
    },
    Message("formule_de.topic.corners", "Corners"): {
        "fatal_stops_short": Message("formule_de.figure.fatal_stops_short", "Stops short that eliminate"),
    },
    Message("formule_de.topic.tires", "Tires"): {
        "spin": Message("formule_de.figure.spin", "A car spins when its last tire goes (off: it is out)"),
        "slide_hard": Message("formule_de.figure.slide_hard", "Slide in rain on hard tires"),
        "slide_soft": Message("formule_de.figure.slide_soft", "Slide in rain on soft tires"),
        "slide_rain": Message("formule_de.figure.slide_rain", "Slide in rain on rain tires"),
        "soft_bonus": Message("formule_de.figure.soft_bonus", "Soft: spaces on straights, by lap"),
        "soft_overshoot": Message("formule_de.figure.soft_overshoot", "Soft: overshoot multiplier, by lap"),
        "rain_overshoot": Message("formule_de.figure.rain_overshoot", "Rain tires in the dry: multiplier"),
    },
    Message("formule_de.topic.blocked", "Blocked"): {
        "blocked_brakes": Message("formule_de.figure.blocked_brakes", "Brakes for 1 to 6 spaces lost"),
        "blocked_tires": Message("formule_de.figure.blocked_tires", "Tires for 1 to 6 spaces lost"),
    },
    Message("formule_de.topic.collision", "Collision"): {
        "collision_dry": Message("formule_de.figure.collision_dry", "Bodywork lost on a roll up to"),
        "collision_rain": Message("formule_de.figure.collision_rain", "The same in rain"),
    },
    Message("formule_de.topic.engine", "Engine"): {
        "engine_gear": Message("formule_de.figure.engine_gear", "Lowest gear that strains the engine"),
        "engine_trigger": Message("formule_de.figure.engine_trigger", "Checks follow a movement roll from"),
        "engine_dry": Message("formule_de.figure.engine_dry", "Engine lost on a roll up to"),
        "engine_rain": Message("formule_de.figure.engine_rain", "The same in rain"),
    },
    Message("formule_de.topic.debris_and_suspension", "Debris and suspension"): {
        "suspension_dry": Message("formule_de.figure.suspension_dry", "Suspension lost on a roll up to"),
        "suspension_rain": Message("formule_de.figure.suspension_rain", "The same in rain"),
    },
    Message("formule_de.topic.drafting", "Drafting"): {
        "draft_gear": Message("formule_de.figure.draft_gear", "Lowest gear for both cars"),
        "draft_spaces": Message("formule_de.figure.draft_spaces", "Spaces gained"),
        "draft_corner_brakes": Message("formule_de.figure.draft_corner_brakes", "Brakes for entering a corner by it"),
    },
    Message("formule_de.topic.pit_stops", "Pit stops"): {
        "quick_stop_on": Message("formule_de.figure.quick_stop_on", "Quick tire stop on a roll up to"),
        "pit_gear": Message("formule_de.figure.pit_gear", "Highest gear out of a pit"),
        "repairs": Message("formule_de.figure.repairs", "Points a car may have repaired in a race"),
    },
    Message("formule_de.topic.weather", "Weather"): {
        "weather_settles": Message("formule_de.figure.weather_settles", "Like rolls in a row that fix it"),
    },
    Message("formule_de.topic.soft_and_rain_tires", "Soft and Rain Tires"): {
        "voted_soft_bonus": Message("formule_de.figure.voted_soft_bonus", "Soft: spaces on every move, by lap"),
        "voted_soft_overshoot": Message("formule_de.figure.voted_soft_overshoot", "Soft: overshoot multiplier, by lap"),
        "voted_rain_overshoot": Message("formule_de.figure.voted_rain_overshoot", "Rain tires in the dry: multiplier"),
    },
    Message("formule_de.topic.high_wing_setting", "High Wing Setting"): {
        "wing_caps": Message("formule_de.figure.wing_caps", "Most spaces in 4th, 5th and 6th"),
        "wing_relief": Message("formule_de.figure.wing_relief", "Spaces it may drop in a corner"),
    },
    Message("formule_de.topic.experimental_engine_rsj407c", "Experimental Engine RSJ407C"): {
        "rsj407c_4": Message("formule_de.figure.rsj407c_4", "4th, roll: bonus"),
        "rsj407c_5": Message("formule_de.figure.rsj407c_5", "5th, roll: bonus"),
        "rsj407c_6": Message("formule_de.figure.rsj407c_6", "6th, roll: bonus"),
        "rsj407c_checks": Message("formule_de.figure.rsj407c_checks", "Checks when another car sets them off"),
    },
    Message("formule_de.topic.vehicle_inertia", "Vehicle Inertia"): {
        "coast_on": Message("formule_de.figure.coast_on", "A broken engine coasts on a roll up to"),
    },
    Message("formule_de.topic.circuits", "Circuits"): {
        "grid_gap": Message("formule_de.figure.grid_gap", "Spaces between rows of the grid"),
        "pit_lane": Message("formule_de.figure.pit_lane", "Spaces in the pit lane, at most"),
        "weather_bands": Message("formule_de.figure.weather_bands", "Unknown weather: rain up to, variable up to"),
    },
}
LABELS = {key: label for labels in TOPICS.values() for key, label in labels.items()}
