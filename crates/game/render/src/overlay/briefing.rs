//! What a pilot is told before and during a task: the briefing, the map and the controls.

use updraft_canvas::{Align, BOTTOM, Canvas, DROP, Face, Ink, Point, TOP};
use updraft_flight::Flight;
use updraft_formats::overlay::{Icon, Picture};
use updraft_game::Surround;
use updraft_game::screens::{Brief, ControlsCard};
use updraft_landscape::View;
use updraft_math::{Vec2, Vec3};
use updraft_rumble::Buttons;
use updraft_world::content::Content;

use super::card::{self, Card};
use super::menus::{self, headed_card};
use super::route;

const MENU_WIDTH: i32 = 100;
const TEXT_LINE: i32 = 13;
const CONTROL_ROW: i32 = 18;

pub fn draw(
    canvas: &mut Canvas,
    surround: &Surround,
    brief: &Brief,
    content: &Content,
    view: &View,
) {
    let (steps, menu) = (surround.steps, &brief.menu);
    if let Some(flight) = brief.flight {
        route::draw(canvas, flight, content, view, steps);
        north(canvas, view);
    }
    title(canvas, brief.title);

    let lines = brief.words.into_iter().flat_map(|message| message.lines());
    let lines: heapless::Vec<&str, 6> = lines.take(6).collect();
    let height = TEXT_LINE * i32::try_from(lines.len()).unwrap_or(0) + 16;
    let top = BOTTOM - 19 - height;
    let card = Card::draw(canvas, [280, height], [canvas.middle(), top], steps);
    for (line, y) in lines.iter().zip((card.top - 7..).step_by(TEXT_LINE as usize)) {
        canvas.phrase(line, [card.middle, y], Ink::PRINT);
    }

    let at @ [x, y] = [card.left + 2, card.top - 39];
    canvas.picture(Picture::Wren, at);
    canvas.text("Captain Wren", [x + 17, y + 8], Align::Left, Ink::WHITE);

    let size = [MENU_WIDTH, menus::rows_height(menu) + 14];
    let place = [canvas.middle() + 140 - MENU_WIDTH / 2, (top - size[1] - 6).max(TOP + 22)];
    let card = Card::draw(canvas, size, place, steps);
    menus::buttons(canvas, menu, card.left - 6..card.right + 6, card.top - 9, steps);
    card::controls(canvas, surround, menu.selected_row().help);
}

pub fn map(
    canvas: &mut Canvas,
    surround: &Surround,
    name: &str,
    flight: &Flight,
    content: &Content,
    view: &View,
) {
    route::draw(canvas, flight, content, view, surround.steps);
    north(canvas, view);
    title(canvas, name);
    card::controls(canvas, surround, "B: Back    Start: Resume");
}

/// An arrow that points north.
fn north(canvas: &mut Canvas, view: &View) {
    let [x, y] = [canvas.right() - 13, TOP + 11];
    canvas.turned(Icon::Arrow, [x, y], route::on_map(view, Vec3::Y), Ink::WHITE);
    canvas.text("N", [x - 18, y + DROP], Align::Centre, Ink::WHITE);
}

/// A long one is smaller, to leave room for the north arrow.
fn title(canvas: &mut Canvas, name: &str) {
    let at = [canvas.left() + 4, TOP + 17];
    if at[0] + canvas.measure(Face::Large, name.as_bytes()) < canvas.right() - 38 {
        canvas.large(name, at, Align::Left, Ink::HEADING);
    } else {
        canvas.text(name, at, Align::Left, Ink::YELLOW);
    }
}

pub fn controls(canvas: &mut Canvas, surround: &Surround, controls: ControlsCard) {
    let rows = controls.rows();
    let height = CONTROL_ROW * i32::try_from(rows.len()).unwrap_or(0);
    let card = headed_card(canvas, surround, [264, height + 44]);
    for (row, y) in rows.iter().zip((card.top + 18..).step_by(CONTROL_ROW as usize)) {
        draw_button(canvas, row.button, [card.left + 12, y]);
        canvas.text(row.words, [card.left + 30, y + DROP], Align::Left, Ink::PRINT);
    }
    card::controls(canvas, surround, "B: Back");
}

/// The picture of a button; with none, of the stick.
pub fn button(button: Buttons) -> Picture {
    match button {
        Buttons::A => Picture::ButtonA,
        Buttons::B => Picture::ButtonB,
        Buttons::Z => Picture::ButtonZ,
        Buttons::R => Picture::ButtonR,
        Buttons::START => Picture::ButtonStart,
        _ if button.is_empty() => Picture::Stick,
        _ => Picture::ButtonC,
    }
}

/// Draws a button, or with none, the stick.
pub fn draw_button(canvas: &mut Canvas, which: Buttons, at: Point) {
    // L and the D-pad have no pictures.
    match which {
        Buttons::L => _ = canvas.text("L", [at[0], at[1] + DROP], Align::Centre, Ink::GREY),
        Buttons::UP => canvas.turned(Icon::Next, at, Vec2::NEG_X, Ink::GREY),
        Buttons::DOWN => canvas.turned(Icon::Next, at, Vec2::X, Ink::GREY),
        Buttons::LEFT => canvas.icon(Icon::Previous, at, Ink::GREY),
        Buttons::RIGHT => canvas.icon(Icon::Next, at, Ink::GREY),
        other => canvas.picture(button(other), at),
    }
}
