//! Marks over what there is to hit, which is often too small to see or behind a hill.

use updraft_cannon::{Answer, Phase, Rules};
use updraft_canvas::{Align, Area, Canvas, Face, Ink, Label, Point};
use updraft_formats::cannon::Look;
use updraft_formats::overlay::Icon;
use updraft_math::{Magnitude, Vec2, Vec3, max, round_to_integer, vec2};

use super::{Scene, duel, panel};
use crate::overlay::instruments::units;
use crate::overlay::motion::sway;

/// Marks keep this far in from the sides, clear of the instruments there.
const SIDE: i32 = 48;
/// Half the size of a mark.
const REACH: i32 = 9;
/// From a puzzle's chosen target up to the marker over it.
const MARKER_GAP: i32 = 18;
/// From a mark at the edge to the arrow that points on to its place.
const ARROW_GAP: f32 = 20.0;

/// Where a mark goes.
#[derive(Clone, Copy)]
enum Spot {
    /// Over its place.
    Seen(Point),
    /// At the edge of the room for marks, since its place lies beyond, this way.
    Beyond(Point, Vec2),
}

/// The spot that is `above` pixels over a place.
fn locate(canvas: &Canvas, scene: &Scene, place_m: Vec3, above: i32) -> Spot {
    let is_panel_up = matches!(scene.cannon.rules(), Rules::Range(_));
    let floor = if is_panel_up { panel::TOP } else { panel::TOP + 14 };
    let (top, bottom) = (scene.ceiling + REACH, floor - REACH);
    let side = if scene.field.is_charting() { REACH } else { SIDE };
    let (middle, half_width) =
        ([canvas.middle(), top.midpoint(bottom)], canvas.right() - canvas.middle() - side);
    let offset = match scene.view.project(place_m).map(|at| canvas.point_at(at)) {
        Some([x, y])
            if (x - middle[0]).abs() <= half_width && (top..=bottom).contains(&(y - above)) =>
        {
            return Spot::Seen([x, y - above]);
        }
        Some([x, y]) => vec2((x - middle[0]) as f32, (y - above - middle[1]) as f32),
        // What is behind the camera is found by turning.
        None => vec2(1.0_f32.copysign(scene.view.to_camera(place_m).x), 0.0),
    };
    let way = offset.direction_or(Vec2::X);
    let half = vec2(half_width as f32, max((bottom - top) as f32 / 2.0, ARROW_GAP + 4.0))
        - (ARROW_GAP + 3.0);
    let edge = way / (way.abs() / half).max_element();
    Spot::Beyond(moved(middle, edge), way)
}

fn moved([x, y]: Point, by: Vec2) -> Point {
    [x + round_to_integer::<i32>(by.x), y + round_to_integer::<i32>(by.y)]
}

pub fn draw(canvas: &mut Canvas, scene: &Scene) {
    let (field, level) = (scene.field, scene.level);
    let target = level.targets.get(field.target);
    let chosen = |canvas: &mut Canvas| {
        let target = target?;
        let place_m = target.track.at(field.time_s()) + Vec3::Z * target.radius_m;
        // A puzzle's chart has no room for words, so its panel has them.
        if level.puzzle.is_some() {
            return mark_barely(canvas, scene, place_m);
        }
        let caption = if target.armour_j > 0.0 {
            let armour =
                Label::default().text("Armour ").number(round_to_integer(target.armour_j / 1e3));
            (armour.text("kJ"), Ink::ORANGE)
        } else {
            let is_named = matches!(target.look, Look::Beacon | Look::Bullseye);
            (Label::default().text(if is_named { &target.name } else { "" }), Ink::YELLOW)
        };
        mark_chosen(canvas, scene, place_m, (Icon::Target, Ink::YELLOW), caption)
    };
    let pins = |canvas, taken| Pins { canvas, scene, taken: heapless::Vec::from_iter(taken) };
    match scene.cannon.rules() {
        Rules::Range(_) if field.phase == Phase::Laying => {}
        Rules::Range(range) => {
            let taken = chosen(canvas);
            let mut pins = pins(canvas, taken);
            let is_solved = field.computer.answer() == Some(Answer::Solved);
            if let Some((_, at_m)) = field.computer.course(range.height).block.filter(|_| is_solved)
            {
                pins.pin(at_m, (Icon::Cross, Ink::RED), 0);
            }
            // A flame marks each of the others that the shot would take with it.
            let victims = range.victims(field, level);
            for (index, other) in level.targets.iter().enumerate() {
                if range.stock.is_none() || index == field.target || !field.is_standing(index) {
                    continue;
                }
                // Where there is no room for a flame, the usual mark takes its colour.
                let (at_m, is_victim) = (other.track.at(field.time_s()), victims >> index & 1 != 0);
                let (icon, ink, half) = match other.armour_j > 0.0 {
                    true => (Icon::Square, Ink::SKY, 6),
                    false => (Icon::Dot, Ink::WHITE, 5),
                };
                if !(is_victim && pins.spot(at_m, (Icon::Flame, Ink::ORANGE), [7, REACH])) {
                    pins.spot(at_m, (icon, if is_victim { Ink::ORANGE } else { ink }), [half; 2]);
                }
            }
        }
        Rules::Cannonball(_) => _ = chosen(canvas),
        Rules::Duel(_) if field.phase == Phase::Setup => {}
        Rules::Duel(rules) => {
            let (rival_m, badge) = (field.guns[field.target].pivot_m, duel::badge(field.target));
            let name =
                (Label::default().text(rules.gunners[field.target].pilot.name()), Ink::WHITE);
            let taken = mark_chosen(canvas, scene, rival_m + Vec3::Z * 8.0, badge, name);
            let mut pins = pins(canvas, taken);
            for (index, gun) in field.guns.iter().enumerate().filter(|it| it.0 != field.target) {
                if gun.is_fighting() && (index != field.active || field.is_surveying()) {
                    pins.pin(gun.pivot_m, duel::badge(index), 12);
                }
            }
        }
        Rules::Skyshot(rules) => {
            let taken = if rules.is_pilot_loaded { None } else { chosen(canvas) };
            let mut pins = pins(canvas, taken);
            pins.pin(level.goal_m, (Icon::Pad, Ink::GREEN), 12);
            for (index, beacon) in level.targets.iter().enumerate() {
                let is_lit = !field.is_standing(index);
                let look = if is_lit { (Icon::Flame, Ink::ORANGE) } else { (Icon::Dot, Ink::GREY) };
                if index != field.target || rules.is_pilot_loaded {
                    pins.pin(beacon.track.centre_m, look, 20);
                }
            }
        }
    }
}

/// Marks what is being fired at from above, with its distance and a caption if there is room for
/// them, or else from below. Gives the area that that takes.
fn mark_chosen(
    canvas: &mut Canvas,
    scene: &Scene,
    place_m: Vec3,
    (icon, ink): (Icon, Ink),
    (caption, caption_ink): (Label, Ink),
) -> Option<Area> {
    let field = scene.field;
    let badge = |canvas: &mut Canvas, [x, y]: Point| {
        if matches!(scene.cannon.rules(), Rules::Duel(_)) {
            canvas.icon(icon, [x + 16, y], ink);
        }
    };
    // Over the sight, when both are on the horizon.
    let gap = if field.is_surveying() { 12 } else { 20 };
    let [x, y] = match [gap, -gap - 2].map(|above| locate(canvas, scene, place_m, above)) {
        [Spot::Seen(at), _] => at,
        [_, Spot::Seen([x, y])] => {
            canvas.turned(Icon::Marker, [x, y + sway(field.phase_steps)], Vec2::Y, ink);
            badge(canvas, [x, y + 1]);
            return Some(Area::round([x, y], [23, REACH + 1]));
        }
        [Spot::Beyond(at, way), _] => return Some(point_beyond(canvas, at, way, (icon, ink))),
    };
    canvas.icon(Icon::Marker, [x, y + sway(field.phase_steps)], ink);
    badge(canvas, [x, y - 1]);
    let mut area = Area(x - 23..x + 23, y - REACH..y + REACH);
    if y - 20 >= scene.ceiling {
        let distance = units::distance(scene.units, field.gun().sight(place_m).0);
        canvas.text(distance, [x, y - 9], Align::Centre, Ink::WHITE);
        area.1.start = y - 20;
    }
    if y - 32 >= scene.ceiling && !caption.as_ref().is_empty() {
        let half_width = canvas.measure(Face::Text, caption.as_ref()) / 2;
        let reach = canvas.right() - canvas.middle() - SIDE + 4 - half_width;
        let middle = x.clamp(canvas.middle() - reach, canvas.middle() + reach);
        canvas.text(caption, [middle, y - 21], Align::Centre, caption_ink);
        area = Area(
            area.0.start.min(middle - half_width)..area.0.end.max(middle + half_width),
            y - 32..area.1.end,
        );
    }
    Some(area)
}

/// Marks what is being fired at, with no words. Gives the area that that takes.
fn mark_barely(canvas: &mut Canvas, scene: &Scene, place_m: Vec3) -> Option<Area> {
    let look @ (icon, ink) = (Icon::Target, Ink::YELLOW);
    Some(match locate(canvas, scene, place_m, 0) {
        Spot::Seen([x, y]) => {
            canvas.icon(icon, [x, y], ink);
            let has_room = y - MARKER_GAP - REACH >= scene.ceiling;
            if has_room {
                canvas.icon(Icon::Marker, [x, y - MARKER_GAP + sway(scene.field.phase_steps)], ink);
            }
            Area(x - REACH..x + REACH, y - REACH - MARKER_GAP * i32::from(has_room)..y + REACH)
        }
        Spot::Beyond(at, way) => point_beyond(canvas, at, way, look),
    })
}

/// An icon at the edge, and an arrow on to its place. Gives the area of both.
fn point_beyond(canvas: &mut Canvas, at: Point, way: Vec2, (icon, ink): (Icon, Ink)) -> Area {
    canvas.icon(icon, at, ink);
    canvas.turned(Icon::Arrow, moved(at, way * ARROW_GAP), way, ink);
    area_beyond(at, way)
}

fn area_beyond(at: Point, way: Vec2) -> Area {
    Area::round(moved(at, way * (0.4 * ARROW_GAP)), [REACH + 12; 2])
}

/// Lesser marks, each of which keeps off those before it.
struct Pins<'a, 'canvas, 'list> {
    canvas: &'a mut Canvas<'canvas, 'list>,
    scene: &'a Scene<'a>,
    taken: heapless::Vec<Area, 12>,
}

impl Pins<'_, '_, '_> {
    /// An icon so many pixels above a place, or below it if another mark is there. On a map, a
    /// place that is out of view is pointed to from the edge.
    fn pin(&mut self, place_m: Vec3, (icon, ink): (Icon, Ink), above: i32) {
        let mut beyond = None;
        for above in [above, -REACH, -3 * REACH] {
            match locate(self.canvas, self.scene, place_m, above) {
                Spot::Seen(at) if self.take(Area::round(at, [REACH; 2])) => {
                    return self.canvas.icon(icon, at, ink);
                }
                Spot::Seen(_) => {}
                Spot::Beyond(at, way) => beyond = beyond.or(Some((at, way))),
            }
        }
        if let Some((at, way)) = beyond.filter(|_| self.scene.field.is_surveying())
            && self.take(area_beyond(at, way))
        {
            point_beyond(self.canvas, at, way, (icon, ink));
        }
    }

    /// An icon of this half size right on a place, if that is in view and no other mark is there.
    /// Says whether it was drawn.
    fn spot(&mut self, place_m: Vec3, (icon, ink): (Icon, Ink), half: Point) -> bool {
        let Spot::Seen(at) = locate(self.canvas, self.scene, place_m, 0) else { return false };
        let is_free = self.take(Area::round(at, half));
        if is_free {
            self.canvas.icon(icon, at, ink);
        }
        is_free
    }

    /// Claims an area, if it is free.
    fn take(&mut self, area: Area) -> bool {
        !self.taken.iter().any(|taken| taken.meets(&area)) && self.taken.push(area).is_ok()
    }
}
