//! Marks over what there is to hit, which is often too small to see or behind a hill.

use updraft_formats::cannon::Look;
use updraft_formats::overlay::Icon;
use updraft_game::cannon::{Answer, Phase, Rules};
use updraft_math::{Vec3, round_to_integer};

use super::{MESSAGE_TOP, Scene, duel, panel};
use crate::overlay::canvas::{Canvas, Point};
use crate::overlay::ink::Ink;
use crate::overlay::instruments::units;
use crate::overlay::motion::sway;
use crate::overlay::text::{Align, Label};
use crate::view::HALF_SCREEN;

/// Marks keep this far from the middle of the screen, sideways.
const REACH: f32 = 122.0;

/// Where a place is on the canvas, unless that is under the instruments or out of view.
#[inline(never)]
pub fn on_screen(canvas: &Canvas, scene: &Scene, place_m: Vec3) -> Option<Point> {
    let at = scene.view.project(place_m).filter(|at| (at.x - HALF_SCREEN.x).abs() < REACH)?;
    let y = round_to_integer::<i32>(at.y).clamp(MESSAGE_TOP + 50, panel::TOP - 8);
    Some([canvas.unsqueeze(round_to_integer(at.x)), y])
}

#[inline(never)]
pub fn draw(canvas: &mut Canvas, scene: &Scene) {
    let (field, level) = (scene.field, scene.level);
    let target = level.targets.get(field.target);
    let mut chosen = target.map(|it| it.track.at(field.time_s()) + Vec3::Z * it.radius_m);
    let mut ink = Ink::YELLOW;
    match scene.cannon.rules() {
        Rules::Range(_) if field.phase == Phase::Laying => return,
        Rules::Range(range) => {
            let is_solved = field.computer.answer() == Some(Answer::Solved);
            if let Some((_, at_m)) = field.computer.course(range.height).block.filter(|_| is_solved)
            {
                pin(canvas, scene, at_m, Icon::Cross, Ink::RED, 0);
            }
        }
        Rules::Cannonball(_) => {}
        Rules::Duel(_) => {
            for (index, gun) in field.guns.iter().enumerate() {
                if index == field.target {
                    (chosen, ink) = (Some(gun.pivot_m + Vec3::Z * 8.0), duel::ink(index));
                } else if gun.is_fighting() && (index != field.active || field.is_surveying()) {
                    pin(canvas, scene, gun.pivot_m, Icon::Dot, duel::ink(index), 16);
                }
            }
        }
        Rules::Skyshot(rules) => {
            for (index, beacon) in level.targets.iter().enumerate() {
                let ink = if field.is_standing(index) { Ink::GREY } else { Ink::ORANGE };
                if index != field.target || rules.is_pilot_loaded {
                    pin(canvas, scene, beacon.track.centre_m, Icon::Flame, ink, 20);
                }
            }
            pin(canvas, scene, level.goal_m, Icon::Pad, Ink::GREEN, 12);
            chosen = chosen.filter(|_| !rules.is_pilot_loaded);
        }
    }

    let Some(place_m) = chosen else { return };
    let distance = units::distance(scene.units, field.gun().sight(place_m).0);
    let Some([x, y]) = on_screen(canvas, scene, place_m) else {
        let is_right = scene.view.to_camera(place_m).x > 0.0;
        let (icon, x) = if is_right {
            (Icon::Next, canvas.right() - 24)
        } else {
            (Icon::Previous, canvas.left() + 6)
        };
        return canvas.icon(icon, [x, 120], ink);
    };
    // Over the sight, when both are on the horizon.
    let y = y - if field.is_surveying() { 12 } else { 20 };
    canvas.icon(Icon::Marker, [x, y + sway(field.phase_steps)], ink);
    if y - 18 < scene.ceiling {
        return;
    }
    canvas.text(distance, [x, y - 9], Align::Centre, Ink::WHITE);
    match target.filter(|_| y - 30 >= scene.ceiling) {
        Some(it) if it.armour_j > 0.0 => {
            let armour =
                Label::default().text("Armour ").number(round_to_integer(it.armour_j / 1e3));
            canvas.text(
                armour.text("kJ"),
                [x.min(canvas.right() - 42), y - 21],
                Align::Centre,
                Ink::ORANGE,
            );
        }
        Some(it) if matches!(it.look, Look::Beacon | Look::Bullseye) => {
            canvas.text(it.name.as_str(), [x, y - 21], Align::Centre, Ink::YELLOW);
        }
        _ => {}
    }
}

/// An icon this many pixels above a place.
#[inline(never)]
fn pin(canvas: &mut Canvas, scene: &Scene, place_m: Vec3, icon: Icon, ink: Ink, above: i32) {
    if let Some([x, y]) = on_screen(canvas, scene, place_m) {
        canvas.icon(icon, [x, y - above], ink);
    }
}
