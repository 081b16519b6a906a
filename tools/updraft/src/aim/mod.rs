//! `aim`: the firing solution.

mod site;

use std::fmt::Write;
use std::path::PathBuf;

use miette::{Result, bail, ensure};
use serde_json::{Value, json};
use updraft_baker::task::terrain_of;
use updraft_baker::{Library, Sort};
use updraft_math::{Vec2, Vec3, vec2, vec3};
use updraft_sim::ballistics::{Arc, NoSolution, Projectile, Solution, Solver, vacuum};

use self::site::Site;
use crate::{named, place, say};

/// The target lies due north of the gun, along +y.
#[derive(clap::Args)]
pub struct Arguments {
    /// The muzzle speed, in m/s
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    speed: f32,
    /// The distance to the target in metres, leaving height out
    #[arg(long, value_name = "D", allow_hyphen_values = true, required_unless_present = "island")]
    range: Option<f32>,
    /// The target's height above the muzzle, in metres
    #[arg(long, value_name = "H", default_value_t = 0.0, allow_hyphen_values = true)]
    rise: f32,
    /// Takes the range and the rise from this island, or recipe, and says if the land is in the way
    #[arg(long, value_name = "NAME", requires_all = ["from", "to"], conflicts_with_all = ["range", "rise"])]
    island: Option<PathBuf>,
    /// Where on the island the gun stands
    #[arg(long, value_name = "EAST,NORTH", requires = "island", allow_hyphen_values = true, value_parser = place::parse)]
    from: Option<Vec2>,
    /// Where the target stands
    #[arg(long, value_name = "EAST,NORTH", requires = "island", allow_hyphen_values = true, value_parser = place::parse)]
    to: Option<Vec2>,
    /// The projectile's mass, in kg
    #[arg(long, value_name = "M", default_value_t = 1.0, allow_hyphen_values = true)]
    mass: f32,
    /// Drag per metre: the shot slows at K times the square of its speed through the air
    #[arg(long, value_name = "K", default_value_t = 0.0, allow_hyphen_values = true)]
    drag: f32,
    /// The wind in m/s, blowing to the right and towards the target. It acts only through drag
    #[arg(long, value_name = "X,Y", default_value = "0,0", allow_hyphen_values = true)]
    #[arg(value_parser = wind)]
    wind: Vec2,
    /// Prints one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

/// What the computer says of a question that makes sense.
enum Answer {
    Hit(Solution),
    Short { least_speed_mps: Option<f32>, greatest_range_m: f32 },
}

/// Each figure of an arc: its key in JSON, its label in the table, and its value.
fn figures(arc: &Arc) -> [(&'static str, &'static str, f32); 7] {
    [
        ("deg", "elevation, deg", arc.aim.elevation_rad.to_degrees()),
        ("bearing_deg", "aim left, deg", arc.aim.bearing_rad.to_degrees()),
        ("time_s", "time of flight, s", arc.time_s),
        ("peak_m", "peak, m", arc.peak_m),
        ("fall_mps", "vertical speed, m/s", arc.fall_mps),
        ("impact_speed_mps", "impact speed, m/s", arc.impact_mps),
        ("impact_energy_j", "impact energy, J", arc.energy_j),
    ]
}

/// Succeeds whenever the question makes sense, even if the target is out of range.
pub fn run(arguments: &Arguments, library: impl FnOnce() -> Result<Library>) -> Result<()> {
    let (Some(island), Some(from_m), Some(to_m)) =
        (&arguments.island, arguments.from, arguments.to)
    else {
        let answer = solve(arguments, [arguments.range.unwrap_or_default(), arguments.rise])?;
        return if arguments.json { say(as_json(&answer)) } else { say(as_table(&answer)) };
    };
    let mut library = library()?;
    let id = named::find(&mut library, Sort::Island, island)?;
    let ground = library.ground(&id)?;
    let site = Site::new(terrain_of(&ground)?, from_m, to_m);
    let [range_m, rise_m] = site.range_and_rise_m();
    let answer = solve(arguments, [range_m, rise_m])?;
    let shell = Projectile::shell(arguments.mass, arguments.drag);
    let are_clear = match &answer {
        Answer::Hit(it) => {
            Some([it.low, it.high].map(|arc| site.is_clear(&arc, shell, arguments.wind)))
        }
        Answer::Short { .. } => None,
    };
    if arguments.json {
        let mut object = as_json(&answer);
        (object["range_m"], object["rise_m"]) = (number(Some(range_m)), number(Some(rise_m)));
        object["low_is_clear"] = json!(are_clear.map(|it| it[0]));
        object["high_is_clear"] = json!(are_clear.map(|it| it[1]));
        return say(object);
    }
    say(format_args!("range: {range_m:.1} m\nrise: {rise_m:.1} m\n{}", as_table(&answer)))?;
    let words = are_clear.map(|it| it.map(|is_clear| if is_clear { "yes" } else { "no" }));
    words.map_or(Ok(()), |[low, high]| {
        say(format_args!("{:<20}{low:>14}{high:>14}", "clears the land"))
    })
}

fn wind(text: &str) -> Result<Vec2, &'static str> {
    let number = |part: &str| part.trim().parse().ok().filter(|it: &f32| it.is_finite());
    (text.split_once(',').and_then(|(x, y)| Some(vec2(number(x)?, number(y)?))))
        .ok_or("expected two numbers, such as 3,-1.5")
}

fn solve(arguments: &Arguments, [range, rise]: [f32; 2]) -> Result<Answer> {
    let &Arguments { speed, mass, drag, wind, .. } = arguments;
    ensure!(range >= 0.0, "the range must be a number, and not negative");
    // Adding zero turns −0 into 0, whose bearing is not backwards.
    let target_m = vec3(0.0, range + 0.0, rise);
    let answer = if drag == 0.0 {
        vacuum::solve(speed, mass, target_m)
    } else {
        Solver::new(Projectile::shell(mass, drag), Vec3::ZERO, speed, &target_m)
            .finish(&wind.extend(0.0), &target_m)
    };
    match answer {
        Ok(solution) => Ok(Answer::Hit(solution)),
        Err(NoSolution::OutOfRange { least_speed_mps, greatest_range_m }) => {
            Ok(Answer::Short { least_speed_mps, greatest_range_m })
        }
        Err(error) => bail!("{error}"),
    }
}

fn as_table(answer: &Answer) -> String {
    match answer {
        Answer::Hit(Solution { low, high }) => {
            let mut table = format!("{:<20}{:>14}{:>14}", "", "low arc", "high arc");
            for ((_, label, low), (.., high)) in figures(low).into_iter().zip(figures(high)) {
                let _ = write!(table, "\n{label:<20}{low:>14.3}{high:>14.3}");
            }
            table
        }
        Answer::Short { least_speed_mps, greatest_range_m } => {
            // Rounded up, so that the figure shown does reach.
            let least = least_speed_mps.map_or("none, against this drag".into(), |least_mps| {
                format!("{:.2} m/s", (f64::from(least_mps) * 100.0).ceil() / 100.0)
            });
            format!("out of range\nleast speed: {least}\ngreatest range: {greatest_range_m:.2} m")
        }
    }
}

/// Every key is always there, and is null when it does not apply.
fn as_json(answer: &Answer) -> Value {
    let (solution, least_speed_mps, greatest_range_m) = match *answer {
        Answer::Hit(solution) => (Some(solution), None, None),
        Answer::Short { least_speed_mps, greatest_range_m } => {
            (None, least_speed_mps, Some(greatest_range_m))
        }
    };
    let mut object = json!({
        "reachable": solution.is_some(),
        "least_speed_mps": number(least_speed_mps),
        "greatest_range_m": number(greatest_range_m),
    });
    let Solution { low, high } = solution.unwrap_or_default();
    for (name, arc) in [("low", low), ("high", high)] {
        for (key, _, value) in figures(&arc) {
            object[format!("{name}_{key}")] = number(solution.map(|_| value));
        }
    }
    object
}

/// By way of its shortest digits, or 0.1 would print as 0.10000000149.
fn number(value: Option<f32>) -> Value {
    json!(value.and_then(|it| it.to_string().parse::<f64>().ok()))
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        arguments: Arguments,
    }

    fn ask(line: &str) -> Result<Value, String> {
        let words = ["aim"].into_iter().chain(line.split(' '));
        let line = Line::try_parse_from(words).map_err(|error| error.to_string())?;
        let Arguments { range, rise, .. } = line.arguments;
        solve(&line.arguments, [range.unwrap(), rise])
            .map(|it| as_json(&it))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn a_target_in_range_has_two_angles() {
        let answer = ask("--speed 100 --range 509.684").unwrap();
        assert_eq!(answer["reachable"], true);
        assert!((answer["low_deg"].as_f64().unwrap() - 15.0).abs() < 1e-3);
        assert!((answer["high_deg"].as_f64().unwrap() - 75.0).abs() < 1e-3);
    }

    #[test]
    fn one_out_of_range_has_none_but_says_what_would_do() {
        let answer = ask("--speed 50 --range 981").unwrap();
        assert_eq!((&answer["reachable"], &answer["low_deg"]), (&json!(false), &Value::Null));
        assert!((answer["least_speed_mps"].as_f64().unwrap() - 98.1).abs() < 1e-3);
        assert!((answer["greatest_range_m"].as_f64().unwrap() - 254.84).abs() < 0.01);
    }

    #[test]
    fn a_wind_to_the_left_is_met_by_aiming_right() {
        let answer = ask("--speed 200 --range 1200 --rise -40 --drag 0.0005 --wind -8,0").unwrap();
        assert!(answer["low_bearing_deg"].as_f64().unwrap() < -0.3);
    }

    #[test]
    fn nonsense_is_named() {
        for (line, word) in [
            ("--speed 0 --range 10", "speed"),
            ("--speed nan --range 10", "speed"),
            ("--speed 9 --range -1", "range"),
            ("--speed 9 --range 0", "muzzle"),
            ("--speed 9 --range 5 --rise -inf", "target"),
            ("--speed 9 --range 5 --mass -2", "mass"),
            ("--speed 9 --range 5 --drag -1", "drag"),
            ("--speed 9 --range 5 --wind 3", "two numbers"),
        ] {
            assert!(ask(line).unwrap_err().contains(word), "{line}");
        }
    }
}
