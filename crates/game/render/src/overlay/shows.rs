//! The screens that are only watched: the instructor, the replay, the album, loading and the ending.

use updraft_canvas::{Align, Area, BOTTOM, Canvas, Colour, Ink, Label, NAVY, PAPER, TOP};
use updraft_flight::Medal;
use updraft_formats::overlay::Picture;
use updraft_game::Surround;
use updraft_game::screens::{Diploma, Print};
use updraft_math::to_integer;
use updraft_rumble::{Buttons, Pad};
use updraft_world::content::Content;

use super::card::{self, Card};
use super::motion::{blink, fade, settle};
use super::{award, briefing, choices};

const HEIGHT: i32 = 240;
const SKY: Colour = [48, 136, 232];
/// Each line of the ending is up for this long.
const VERSE_STEPS: u32 = 240;
const LENS_HELP_STEPS: u32 = 240;

fn width(canvas: &Canvas) -> i32 {
    2 * canvas.middle()
}

/// A name or a file's stem as a heading.
pub fn capitalised(name: &str) -> heapless::Vec<u8, 32> {
    let mut heading = heapless::Vec::new();
    for letter in name.bytes().take(heading.capacity()) {
        let letter = if letter == b'-' { b' ' } else { letter };
        let starts_word = heading.last().is_none_or(|&last| last == b' ');
        heading.extend([if starts_word { letter.to_ascii_uppercase() } else { letter }]);
    }
    heading
}

/// The instructor's controller, between the instruments.
pub fn instructor(canvas: &mut Canvas, surround: &Surround, pad: Pad) {
    let (x, y) = (canvas.middle(), BOTTOM - 30);
    canvas.wash(Area(x - 46..x + 46, y - 14..y + 14), NAVY, 120);
    let [across, up] =
        [pad.stick_x, pad.stick_y].map(|counts| i32::from(counts).clamp(-60, 60) / 8);
    canvas.picture(Picture::Stick, [x - 29 + across, y - up]);
    for (button, place) in [Buttons::Z, Buttons::B, Buttons::A].into_iter().zip(0..) {
        let opacity = if pad.buttons.contains(button) { u8::MAX } else { 110 };
        canvas
            .faded(opacity, |canvas| canvas.picture(briefing::button(button), [x + 17 * place, y]));
    }
    card::controls(canvas, surround, "B: Your turn");
}

pub fn replay(canvas: &mut Canvas, surround: &Surround, title: &str, time_s: f32) {
    let steps = surround.steps;
    let bar = 30 - settle(30, steps, 20);
    for rows in [0..bar, HEIGHT - bar..HEIGHT] {
        canvas.fill(Area(0..width(canvas), rows), [0; 3]);
    }
    let ink = if blink(steps) { Ink::RED } else { Ink::WHITE };
    canvas.text(surround.heading, [canvas.left() + 2, TOP + 12], Align::Left, ink);
    canvas.text(title, [canvas.middle(), TOP + 12], Align::Centre, Ink::WHITE);
    let clock = Label::clock(to_integer(time_s));
    canvas.text(clock, [canvas.right() - 2, TOP + 12], Align::Right, Ink::WHITE);
    card::controls(canvas, surround, "A: Hurry    R: Photo    B: Back");
}

/// What the buttons do, until it would spoil the picture.
pub fn lens(canvas: &mut Canvas, surround: &Surround, steps: u32) {
    canvas.faded(fade(LENS_HELP_STEPS.saturating_sub(steps)), |canvas| {
        canvas.phrase("Stick: Look    C buttons: Move", [canvas.middle(), BOTTOM - 20], Ink::WHITE);
        card::controls(canvas, surround, "R: Up    Z: Down    B: Back");
    });
}

/// A print's white border round the view that was photographed.
pub fn album(canvas: &mut Canvas, surround: &Surround, print: Print, content: &Content) {
    let Print { photo, index, count } = print;
    let (x, right) = (canvas.middle(), width(canvas));
    let (inner, rows) = (x - 124..x + 124, 24..180);
    for border in [
        Area(0..right, 0..rows.start),
        Area(0..right, rows.end..HEIGHT),
        Area(0..inner.start, rows.clone()),
        Area(inner.end..right, rows.clone()),
    ] {
        canvas.fill(border, PAPER);
    }
    let subject = photo.subject.and_then(|index| content.task.subjects.get(index));
    let name = subject.map_or("A souvenir", |subject| &subject.name);
    let y = rows.end + 14;
    let [number, count] = [index + 1, count].map(|it| i32::try_from(it).unwrap_or(0));
    canvas.text(capitalised(name), [inner.start, y], Align::Left, Ink::PRINT);
    canvas.text(
        Label::of(number).text(" of ").number(count),
        [inner.end, y],
        Align::Right,
        Ink::FAINT_PRINT,
    );
    if let Some(subject) = subject {
        let ink = if photo.points > 0 { Ink::GREEN_PRINT } else { Ink::RED_PRINT };
        let points = Label::of(photo.points.into()).text("/").number(subject.points.into());
        canvas.text(photo.critique.words(), [inner.start, y + 13], Align::Left, ink);
        canvas.text(points.text(" points"), [inner.end, y + 13], Align::Right, ink);
    }
    card::controls(canvas, surround, "Stick: Turn over    B: Back");
}

/// It covers every pixel, since no island can be drawn.
pub fn loading(canvas: &mut Canvas, island: &str) {
    let x = canvas.middle();
    canvas.fill(Area(0..width(canvas), 0..HEIGHT), SKY);
    let card = Card::draw(canvas, [200, 108], [x, 62], u32::MAX);
    canvas.picture(Picture::Island, [x, card.top + 6]);
    canvas.text("By air mail to", [x, card.top + 42], Align::Centre, Ink::PRINT);
    canvas.large(capitalised(island), [x, card.top + 66], Align::Centre, Ink::HEADING);
}

/// The pilot's licence, under the autopilot's flight.
pub fn ending(canvas: &mut Canvas, surround: &Surround, diploma: &Diploma) {
    let (x, steps) = (canvas.middle(), surround.steps);
    canvas.faded(fade(steps / 2), |canvas| {
        let y = TOP + 22 + settle(12, steps, 30);
        canvas.large("Congratulations!", [x, y], Align::Centre, Ink::HEADING);
    });
    let verses = diploma.verses();
    let (verse, age) = (verses[(steps / VERSE_STEPS) as usize % verses.len()], steps % VERSE_STEPS);
    canvas.faded(fade(age.min(VERSE_STEPS - age) / 2), |canvas| {
        canvas.text(verse, [x, TOP + 42], Align::Centre, Ink::WHITE);
    });

    let card = Card::draw(canvas, [256, 72], [x, BOTTOM - 92], steps);
    let left = card.left + 54;
    canvas.picture(choices::portrait(diploma.pilot), [card.left + 22, card.top + 11]);
    canvas.text("Pilot's licence", [left, card.top - 6], Align::Left, Ink::BLUE_PRINT);
    canvas.large(diploma.pilot.name(), [left, card.top + 14], Align::Left, Ink::HEADING);
    let medals = [Medal::Bronze, Medal::Silver, Medal::Gold, Medal::Perfect];
    for (medal, x) in medals.into_iter().zip((left + 6..).step_by(32)) {
        award::small(canvas, medal, [x, card.top + 29]);
        let count = Label::of(i32::try_from(diploma.count(medal)).unwrap_or(0));
        canvas.text(count, [x + 8, card.top + 33], Align::Left, Ink::PRINT);
    }
    award::large(
        canvas,
        diploma.licence(),
        [card.right - 22, card.top + 3],
        steps.saturating_sub(30),
    );
    if surround.is_listening {
        card::controls(canvas, surround, "A: Carry on");
    }
}
