//! Measures in the units that the player chose.

use updraft_canvas::Label;
use updraft_math::round_to_integer;
use updraft_wording::Units;

/// A number and its unit.
pub type Reading = (Label, &'static str);

/// Kilometres or miles an hour.
pub fn speed(units: Units, speed_mps: f32) -> Reading {
    match units {
        Units::Metric => (whole(speed_mps * 3.6), "km/h"),
        Units::Imperial => (whole(speed_mps * 2.236_94), "mph"),
    }
}

/// Metres or feet, and never less than none.
pub fn height(units: Units, height_m: f32) -> Reading {
    let (number, unit) = units.length(height_m);
    (whole(number), unit)
}

/// Metres or feet a second, to a tenth, and never less than none.
pub fn rate(units: Units, rate_mps: f32) -> Reading {
    let (number, unit) = units.rate(rate_mps);
    (Label::tenths(round_to_integer::<u16>(10.0 * number).into()), unit)
}

/// Tens of metres or yards, and from a thousand on, tenths of a kilometre or a mile.
pub fn distance(units: Units, distance_m: f32) -> Label {
    let (tens_per_m, tens_per_long, short, long) = match units {
        Units::Metric => (0.1, 100, " m", " km"),
        Units::Imperial => (units.length(1.0).0 / 30.0, 176, " yd", " mi"),
    };
    match i32::from(round_to_integer::<u16>(distance_m * tens_per_m)) {
        tens @ ..100 => Label::of(tens * 10).text(short),
        tens => Label::tenths((tens * 10 + tens_per_long / 2) / tens_per_long).text(long),
    }
}

fn whole(number: f32) -> Label {
    Label::of(round_to_integer::<u16>(number).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measures_read_in_either_units() {
        let joined = |(number, unit): Reading| number.text(unit);
        for (units, expected) in [
            (Units::Metric, ["86km/h", "305m", "0m", "1.9m/s", "910 m", "3.2 km"]),
            (Units::Imperial, ["54mph", "1000ft", "0ft", "6.1ft/s", "990 yd", "2.0 mi"]),
        ] {
            let labels = [
                joined(speed(units, 24.0)),
                joined(height(units, 304.8)),
                joined(height(units, -2.0)),
                joined(rate(units, 1.87)),
                distance(units, 906.0),
                distance(units, 3219.0),
            ];
            assert!(labels.iter().map(Label::as_ref).eq(expected.map(str::as_bytes)), "{units:?}");
        }
    }
}
