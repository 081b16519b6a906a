//! The counters at the top: what has been done, and what is left to do it with.

use updraft_cannon::{Cannonball, Range, SHELLS, SHOTS_PER_TARGET, Skyshot, Stock};
use updraft_canvas::{Align, Canvas, Ink, Label, TOP};
use updraft_formats::cannon::Puzzle;
use updraft_formats::overlay::Icon;
use updraft_math::{max, round_to_integer};

use super::Scene;
use crate::overlay::gauge;

const MIDDLE_Y: i32 = TOP + 10;
const SHELL_WIDTH: i32 = 10;

pub fn range(canvas: &mut Canvas, scene: &Scene, range: &Range) {
    let all = i32::try_from(scene.level.targets.len()).unwrap_or(0);
    let end = count(canvas, Icon::Target, Ink::RED, all - i32::from(scene.field.standing_count()));
    canvas.text(
        Label::default().text("/").number(all),
        [end + 1, MIDDLE_Y + 6],
        Align::Left,
        Ink::WHITE,
    );
    if let Some((puzzle, stock)) = scene.level.puzzle.as_ref().zip(range.stock) {
        return magazine(canvas, puzzle, stock, range.shell);
    }
    let (x, spent) = (canvas.middle(), range.powder_j / max(scene.level.powder_j, 1.0));
    canvas.text("Powder", [x - 12, MIDDLE_Y], Align::Right, Ink::SKY);
    if spent <= 1.0 {
        gauge::bar(canvas, x - 9..x + 55, MIDDLE_Y - 4, 1.0 - spent, Ink::GREEN);
    } else {
        let over = Label::of(round_to_integer(100.0 * (spent - 1.0))).text("% over");
        canvas.text(over, [x - 8, MIDDLE_Y], Align::Left, Ink::ORANGE);
    }
}

/// The shells that are left, and under them the powder that has been burnt.
fn magazine(canvas: &mut Canvas, puzzle: &Puzzle, stock: Stock, loaded: usize) {
    let left = canvas.middle() - 82;
    let mut x = left;
    for (kind, (shell, count)) in SHELLS.iter().zip(stock.shells).enumerate() {
        let ink = match count {
            0 => Ink::GREY,
            _ if kind == loaded => Ink::YELLOW,
            _ => Ink::WHITE,
        };
        let words = Label::default().text(shell.name).text(" ").number(count.into());
        x = canvas.text(words, [x, TOP + 10], Align::Left, ink) + 8;
    }
    let (burnt, par) = (puzzle.bags - stock.bags, puzzle.par());
    let bags =
        Label::default().text("Bags ").number(burnt.into()).text("/").number(puzzle.bags.into());
    let ink = if burnt > par { Ink::ORANGE } else { Ink::WHITE };
    let x = canvas.text(bags, [left, TOP + 22], Align::Left, ink) + 8;
    canvas.text(
        Label::default().text("Par ").number(par.into()),
        [x, TOP + 22],
        Align::Left,
        Ink::SKY,
    );
}

pub fn cannonball(canvas: &mut Canvas, scene: &Scene, rules: &Cannonball) {
    let end = count(canvas, Icon::Star, Ink::YELLOW, rules.points.iter().sum::<u8>().into());
    shells(canvas, end + 12, rules.shots_left, SHOTS_PER_TARGET);
    let left = canvas.middle() - 26;
    for (index, x) in (0..rules.points.len()).zip((left..).step_by(22)) {
        let (target, points) = (scene.field.target, rules.points[index]);
        if index < target || points > 0 {
            let ink = if index == target { Ink::YELLOW } else { Ink::WHITE };
            canvas.text(Label::of(points.into()), [x, MIDDLE_Y + 4], Align::Centre, ink);
        } else {
            canvas.icon(
                Icon::Target,
                [x, MIDDLE_Y],
                if index == target { Ink::YELLOW } else { Ink::GREY },
            );
        }
    }
}

pub fn skyshot(canvas: &mut Canvas, scene: &Scene, rules: &Skyshot) {
    let end = count(canvas, Icon::Flame, Ink::ORANGE, scene.field.hits.into());
    shells(canvas, end + 12, rules.shells_left, scene.level.shells);
}

/// An icon and a large number in the corner. Gives the x of its end.
fn count(canvas: &mut Canvas, icon: Icon, ink: Ink, number: i32) -> i32 {
    let left = canvas.left();
    canvas.icon(icon, [left + 9, MIDDLE_Y], ink);
    canvas.large(Label::of(number), [left + 21, MIDDLE_Y + 6], Align::Left, Ink::WHITE)
}

fn shells(canvas: &mut Canvas, x: i32, left: u8, all: u8) {
    for shell in 0..all {
        let ink = if shell < left { Ink::YELLOW } else { Ink::TRACK };
        canvas.icon(Icon::Shell, [x + SHELL_WIDTH * i32::from(shell), MIDDLE_Y], ink);
    }
}
