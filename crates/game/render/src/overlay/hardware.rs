//! The screens about the controllers: the motor test and the calibration.

use updraft_canvas::{Align, Area, Canvas, DROP, Ink, Label, SAND};
use updraft_formats::overlay::Icon;
use updraft_game::Surround;
use updraft_game::screens::{MOTOR_TEST_CAUTION, MOTOR_TEST_HELP, MotorBench, PortRow, StickTrial};
use updraft_input::Travel;
use updraft_math::round_to_integer;
use updraft_rumble::{Device, Pak, Strength};

use super::card::{self, Card};
use super::menus::headed_card;
use super::{gauge, news};

/// Where the motor test's columns start, from the card's margin.
const DEVICE_X: i32 = 20;
const PAK_X: i32 = 91;
const RESULT_X: i32 = 143;
const DUTY_X: i32 = 224;
const PORT_ROW: i32 = 20;
/// The length of an arm of the calibration's cross, which stands for 128 counts.
const ARM: i32 = 44;

pub fn motor_test(canvas: &mut Canvas, surround: &Surround, bench: &MotorBench) {
    let card = headed_card(canvas, surround, [280, 188]);
    let (titles_y, foot_y) = (card.top + 17, card.top + 107);
    card.rule(canvas, titles_y + 4);
    card.rule(canvas, foot_y);
    for (title, x) in
        [("Device", DEVICE_X), ("Pak", PAK_X), ("Result", RESULT_X), ("Duty", DUTY_X + 3)]
    {
        canvas.text(title, [card.left + x, titles_y], Align::Left, Ink::FAINT_PRINT);
    }
    for (row, y) in bench.ports().iter().zip((titles_y + 18..).step_by(PORT_ROW as usize)) {
        port(canvas, &card, row, y, surround.steps);
    }

    let y = foot_y + 12;
    let share = f32::from(bench.strength.sixteenths()) / f32::from(Strength::FULL.sixteenths());
    canvas.text("Strength", [card.left, y + DROP], Align::Left, Ink::PRINT);
    gauge::bar(canvas, card.left + 60..card.left + DUTY_X - 2, y, share, Ink::ORANGE);
    canvas.text(
        percent(round_to_integer(share * 100.0)),
        [card.right + 2, y + DROP],
        Align::Right,
        Ink::PRINT,
    );

    let [buttons, stick] = MOTOR_TEST_HELP;
    match bench.prompt {
        Some(message) => news::prompt(canvas, message, [card.middle, y + 19]),
        None => _ = canvas.phrase(stick, [card.middle, y + 19], Ink::PRINT),
    }
    canvas.text(MOTOR_TEST_CAUTION, [card.middle, y + 33], Align::Centre, Ink::RED_PRINT);
    card::controls(canvas, surround, buttons);
}

fn percent(share: u8) -> Label {
    Label::of(share.into()).text("%")
}

fn port(canvas: &mut Canvas, card: &Card, row: &PortRow, y: i32, steps: u32) {
    let (left, baseline) = (card.left, y + DROP);
    let is_empty = row.status.device == Device::None;
    let ink = if is_empty { Ink::FAINT_PRINT } else { Ink::PRINT };
    // The port's number shakes with its motor.
    let x = left + 6 + i32::from(row.status.motor_on && steps % 4 < 2);
    if row.is_player {
        canvas.icon(Icon::Pill, [x, y], Ink::BLUE);
    }
    let number = Label::of(i32::try_from(row.number).unwrap_or(0));
    canvas.text(number, [x, baseline], Align::Centre, if row.is_player { Ink::WHITE } else { ink });
    canvas.text(row.device, [left + DEVICE_X, baseline], Align::Left, ink);
    canvas.text(row.pak, [left + PAK_X, baseline], Align::Left, ink);
    let result_ink = if is_empty { ink } else { news::print(row.tone) };
    canvas.text(row.result, [left + RESULT_X, baseline], Align::Left, result_ink);
    if row.status.pak == Pak::Rumble {
        let duty = row.status.duty_percent;
        gauge::bar(
            canvas,
            left + DUTY_X..card.right + 2,
            y + 6,
            f32::from(duty) / 100.0,
            Ink::ORANGE,
        );
        canvas.text(percent(duty), [card.right + 2, y], Align::Right, Ink::PRINT);
    }
}

/// A cross whose arms show how far the stick reaches, and a dot for where it is.
pub fn calibration(canvas: &mut Canvas, surround: &Surround, trial: &StickTrial) {
    let card = headed_card(canvas, surround, [264, 188]);
    let (x, y) = (card.middle, card.top + 12 + ARM + 6);
    canvas.fill(Area(x - ARM..x + ARM, y - ARM..y + ARM), SAND);
    card.rule(canvas, y + ARM + 14);

    let StickTrial { calibration, deflection, prompt } = *trial;
    let (across, down) = (calibration.x, calibration.y);
    let arm = |counts: u8| (i32::from(counts) * ARM / 128).clamp(4, ARM);
    canvas.widened(Icon::Bar, x - ARM..x + ARM, y, Ink::TRACK);
    canvas.heightened(Icon::Column, x, y - ARM..y + ARM, Ink::TRACK);
    canvas.widened(Icon::Bar, x - arm(across.below)..x + arm(across.above), y, Ink::SKY);
    canvas.heightened(Icon::Column, x, y - arm(down.above)..y + arm(down.below), Ink::SKY);
    let pushed = |travel: Travel, share: f32| {
        let reach = arm(if share < 0.0 { travel.below } else { travel.above });
        round_to_integer::<i32>(share * reach as f32)
    };
    canvas.icon(
        Icon::Dot,
        [x + pushed(across, deflection.x), y - pushed(down, deflection.y)],
        Ink::RED,
    );

    for (name, counts, [side, row]) in [
        ("Left", across.below, [-1, -1]),
        ("Right", across.above, [-1, 1]),
        ("Up", down.above, [1, -1]),
        ("Down", down.below, [1, 1]),
    ] {
        let [x, y] = [x + side * (ARM + 38), y + row * 22];
        canvas.text(name, [x, y - 5], Align::Centre, Ink::FAINT_PRINT);
        canvas.large(Label::of(counts.into()), [x, y + 14], Align::Centre, Ink::SKY);
    }
    if let Some(message) = prompt {
        news::prompt(canvas, message, [x, y + ARM + 30]);
    }
    card::controls(canvas, surround, "A: Next    B: Cancel");
}
