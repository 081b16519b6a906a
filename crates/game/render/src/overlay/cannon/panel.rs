//! The range's panel: the settings on the left, and both solutions on the right.

use updraft_cannon::{Answer, Assessment, Height, Range, Row, SHELLS};
use updraft_canvas::{Align, Area, BOTTOM, Canvas, DROP, Face, Ink, Label};
use updraft_formats::cannon::{MOST_TARGETS, Target};
use updraft_formats::overlay::Icon;
use updraft_math::round_to_integer;
use updraft_wording::Units;

use super::{Scene, dials, plate};

const ROW: i32 = 12;
/// The plate's top. It has the assessment and the headings, and then a row for each setting.
pub const TOP: i32 = BOTTOM - 5 * ROW - 6;
const HALF_WIDTH: i32 = 144;
/// From the middle of the screen to the middle of a setting's value, and to each arc's right edge.
const VALUE_X: i32 = -53;
const ARC_X: [i32; 2] = [92, 138];
const ARC_WIDTH: i32 = 44;
/// By how many targets the shot would destroy.
const READY: [&str; MOST_TARGETS] = [
    "Ready: A to fire",
    "Ready: it takes two",
    "Ready: it takes three",
    "Ready: it takes four",
    "Ready: it takes five",
    "Ready: it takes six",
    "Ready: it takes seven",
    "Ready: it takes eight",
];
const POUNDS_PER_KG: f32 = 2.204_62;

pub fn draw(canvas: &mut Canvas, scene: &Scene, range: &Range) {
    let (middle, field) = (canvas.middle(), scene.field);
    let y = |row: i32| TOP + 8 + row * ROW + i32::from(row > 0) * 2;
    let selected_y = y(range.row as i32 + 1);
    plate(canvas, Area(middle - HALF_WIDTH..middle + HALF_WIDTH, TOP..BOTTOM));
    let selected = Area(middle - HALF_WIDTH..middle - 6, selected_y - 6..selected_y + 6);
    canvas.fill(selected, Ink::TRACK.fill);

    let (target, shell) = (&scene.level.targets[field.target], &SHELLS[range.shell]);
    let (mass, mass_unit) = match scene.units {
        Units::Metric => (shell.projectile.mass_kg, "kg"),
        Units::Imperial => (shell.projectile.mass_kg * POUNDS_PER_KG, "lb"),
    };
    let speed = |speed_mps: u16| {
        let (number, unit) = scene.units.rate(speed_mps.into());
        whole(number).text(" ").text(unit)
    };
    let settings = [
        ("Target", Label::default().text(&target.name)),
        (
            "Shell",
            Label::default()
                .text(shell.name)
                .text(" ")
                .number(round_to_integer(mass))
                .text(mass_unit),
        ),
        match range.stock.map(|stock| stock.charge) {
            Some(bags) => {
                ("Powder", Label::of(bags.into()).text(if bags == 1 { " bag" } else { " bags" }))
            }
            None => ("Speed", speed(range.speed_mps)),
        },
        ("Arc", Label::default().text(["Low", "High"][range.height as usize])),
    ];
    let width = canvas.measure(Face::Text, settings[range.row as usize].1.as_ref());
    let reach = (width / 2 + 5).max(41);
    canvas.icon(Icon::Previous, [middle + VALUE_X - reach, selected_y], Ink::YELLOW);
    canvas.icon(Icon::Next, [middle + VALUE_X + reach, selected_y], Ink::YELLOW);
    for ((name, value), row) in settings.iter().zip(Row::ALL) {
        let baseline = y(row as i32 + 1) + DROP;
        canvas.text(name, [middle - HALF_WIDTH + 3, baseline], Align::Left, Ink::SKY);
        let ink = if row == range.row { Ink::YELLOW } else { Ink::WHITE };
        canvas.text(value, [middle + VALUE_X, baseline], Align::Centre, ink);
    }

    let assessment = range.assessment(field, scene.level);
    let (words, ink) = match assessment {
        Assessment::Solving => ("Solving...", Ink::GREY),
        Assessment::Ready => {
            (READY[range.victims(field, scene.level).count_ones() as usize - 1], Ink::GREEN)
        }
        Assessment::TooWeak => ("Too weak for the armour", Ink::ORANGE),
        Assessment::Blocked if range.height == Height::Low => {
            ("Blocked: take the high arc", Ink::RED)
        }
        Assessment::Blocked => ("Blocked: take the low arc", Ink::RED),
        Assessment::Guarded(guard) => (guard.words(), Ink::ORANGE),
        Assessment::Hidden => ("Both arcs are blocked", Ink::RED),
        Assessment::OutOfRange(_) => ("Out of range", Ink::RED),
    };
    canvas.phrase(words, [middle - 62, y(0) + DROP], ink);

    if range.stock.is_some() {
        return weigh_up(canvas, scene, range, target, [1, 2, 3, 4].map(|row| y(row) + DROP));
    }
    if let Assessment::OutOfRange(least_mps) = assessment {
        let x = middle + HALF_WIDTH / 2;
        canvas.text("It needs", [x, y(1) + DROP], Align::Centre, Ink::WHITE);
        match least_mps {
            Some(it) => canvas.large(speed(it), [x, y(3)], Align::Centre, Ink::YELLOW),
            None => canvas.text("a faster shell", [x, y(2) + DROP], Align::Centre, Ink::YELLOW),
        };
        return;
    }
    let arc_x = middle + ARC_X[range.height as usize];
    canvas.fill(Area(arc_x - ARC_WIDTH + 4..arc_x + 4, TOP + 1..BOTTOM), Ink::TRACK.fill);
    for (name, row) in ["Angle", "Peak", "Time", "Energy"].into_iter().zip(1..) {
        canvas.text(name, [middle + 2, y(row) + DROP], Align::Left, Ink::SKY);
    }
    for (height, name) in Height::ALL.into_iter().zip(["Low", "High"]) {
        let (x, course) = (middle + ARC_X[height as usize], field.computer.course(height));
        let is_solved = field.computer.answer() == Some(Answer::Solved);
        let ink = match course.block {
            Some(_) if is_solved => Ink::RED,
            _ if height == range.height => Ink::YELLOW,
            _ => Ink::WHITE,
        };
        let start = canvas.text(name, [x, y(0) + DROP], Align::Right, ink);
        if !is_solved {
            continue;
        }
        if course.block.is_some() {
            canvas.icon(Icon::Cross, [start - 8, y(0)], ink);
        }
        let arc = &course.arc;
        let (peak, unit) = scene.units.length(course.top_m.z - field.gun().pivot_m.z);
        let energy_ink = if arc.energy_j < target.armour_j { Ink::ORANGE } else { ink };
        canvas.icon(Icon::Degree, [x - 2, y(1) - 2], ink);
        for (label, row, x, ink) in [
            (dials::degrees(arc.aim.elevation_rad), 1, x - 5, ink),
            (whole(peak).text(unit), 2, x, ink),
            (Label::tenths(round_to_integer(10.0 * arc.time_s)).text("s"), 3, x, ink),
            (whole(arc.energy_j / 1000.0).text("kJ"), 4, x, energy_ink),
        ] {
            canvas.text(label, [x, y(row) + DROP], Align::Right, ink);
        }
    }
}

/// In a puzzle, what the target is like and what the shot would do to it.
fn weigh_up(
    canvas: &mut Canvas,
    scene: &Scene,
    range: &Range,
    target: &Target,
    baselines: [i32; 4],
) {
    let (middle, field) = (canvas.middle(), scene.field);
    let energy = |energy_j: f32| whole(energy_j / 1000.0).text(" kJ");
    let length = |length_m: f32| {
        let (number, unit) = scene.units.length(length_m);
        whole(number).text(" ").text(unit)
    };
    let course = field.computer.course(range.height);
    let is_clear = field.computer.answer() == Some(Answer::Solved) && course.block.is_none();
    let is_weak = is_clear && course.arc.energy_j < target.armour_j;
    let rows = [
        (
            "Distance",
            Some(length(field.gun().sight(target.track.at(field.time_s())).0)),
            Ink::WHITE,
        ),
        ("Blast", (target.blast_m > 0.0).then(|| length(target.blast_m)), Ink::WHITE),
        ("Armour", (target.armour_j > 0.0).then(|| energy(target.armour_j)), Ink::WHITE),
        (
            "Hits with",
            is_clear.then(|| energy(course.arc.energy_j)),
            if is_weak { Ink::ORANGE } else { Ink::GREEN },
        ),
    ];
    for ((name, value, ink), baseline) in rows.into_iter().zip(baselines) {
        canvas.text(name, [middle + 10, baseline], Align::Left, Ink::SKY);
        let (value, ink) = value.map_or((Label::default().text("-"), Ink::GREY), |it| (it, ink));
        canvas.text(value, [middle + ARC_X[1], baseline], Align::Right, ink);
    }
}

fn whole(number: f32) -> Label {
    Label::of(round_to_integer(number))
}
