//! Each player's few instruments on a split screen, and the tags that show where the others are.

use updraft_canvas::{Align, Area, Canvas, DROP, Ink, Label, NAVY, Point};
use updraft_formats::overlay::{Icon, Picture};
use updraft_game::Overlay;
use updraft_game::screens::Foreground;
use updraft_landscape::{View, Viewport};
use updraft_math::{Magnitude, Vec2, Vec3, max, min, round_to_integer, to_integer, vec2};
use updraft_party::{Bout, Flier, Gunner, Roster, Rules};
use updraft_world::content::Content;
use updraft_world::step::STEPS_PER_S;

use super::{PLACES, record};
use crate::overlay::cannon::badge;
use crate::overlay::gauge;
use crate::overlay::instruments::units;
use crate::overlay::motion::{blink, sway};
use crate::overlay::news::SAVING_WIDTH;
use crate::panes::{Pane, QUARTERS};

/// What is out of view is shown this far inside the safe area's sides, and its top and bottom.
const RIM: Vec2 = vec2(10.0, 24.0);
/// What is nearer than this to the safe area's edge counts as out of view.
const NEAR_EDGE: Vec2 = vec2(8.0, 14.0);
/// A small view shows a fight's clock only for this long at its end.
const LAST_S: u32 = 30;
/// "Go" shows for this long.
const GO_STEPS: u32 = 45;

/// The seams between the panes, and in play each one's instruments.
#[inline(never)]
pub fn panes(
    canvas: &mut Canvas,
    overlay: &Overlay,
    bout: &Bout,
    panes: &[Pane],
    content: &Content,
) {
    let whole = Viewport::whole(false).edges();
    let [_, _, right, bottom] = whole.map(i32::from);
    let (right, x, y) = (canvas.unsqueeze(right), canvas.middle(), bottom / 2);
    if panes.len() > 1 {
        canvas.fill(Area(0..right, y - 1..y + 1), NAVY);
    }
    if panes.len() > 2 {
        canvas.fill(Area(x - 1..x + 1, 0..bottom), NAVY);
    }
    if panes.len() == 3 {
        canvas.fill(Area(x..right, y..bottom), NAVY);
    }
    if let Foreground::Bout(players) = overlay.foreground {
        for pane in panes {
            canvas.lay_out_within(pane.view.viewport().edges());
            let panel = Panel::new(canvas, overlay, bout, pane, content);
            match bout.gunner().filter(|_| pane.is_gunner) {
                Some(gunner) => panel.gunner(canvas, gunner),
                None => panel.flier(canvas),
            }
            panel.tags(canvas);
            panel.news(canvas);
        }
        if panes.len() == 3 {
            canvas.lay_out_within(QUARTERS[3]);
            table(canvas, bout, players);
        }
        canvas.lay_out_within(whole);
    }
    canvas.flush();
}

/// How everyone stands, in the quarter that nobody needs.
fn table(canvas: &mut Canvas, bout: &Bout, players: &Roster) {
    let x = canvas.left() + 6;
    for ((seat, who), y) in players.seats().zip((canvas.top() + 24..).step_by(18)) {
        let (shape, colour) = badge(seat);
        canvas.icon(shape, [x + 4, y - DROP], colour);
        canvas.text(who.pilot.name(), [x + 14, y], Align::Left, Ink::WHITE);
        if let Some(placing) = bout.placings.of(seat) {
            canvas.text(record(placing.record), [canvas.right(), y], Align::Right, Ink::YELLOW);
        }
    }
}

struct Panel<'a> {
    overlay: &'a Overlay<'a>,
    bout: &'a Bout,
    pane: &'a Pane,
    flier: &'a Flier,
    content: &'a Content<'a>,
    /// The safe area's sides, and the baselines of its top and bottom rows.
    left: i32,
    right: i32,
    top: i32,
    bottom: i32,
}

impl<'a> Panel<'a> {
    fn new(
        canvas: &Canvas,
        overlay: &'a Overlay,
        bout: &'a Bout,
        pane: &'a Pane,
        content: &'a Content,
    ) -> Self {
        let (left, right, top, bottom) =
            (canvas.left(), canvas.right(), canvas.top() + 11, canvas.bottom() - 3);
        Self {
            overlay,
            bout,
            pane,
            flier: &bout.fliers[pane.flier],
            content,
            left,
            right,
            top,
            bottom,
        }
    }

    fn flier(&self, canvas: &mut Canvas) {
        let &Self { bout, flier, left, right, top, bottom, content, .. } = self;
        let (flight, task, (shape, colour)) = (flier.flight(), content.task, badge(flier.seat));
        let count = |count: usize| i32::try_from(count).unwrap_or(0);
        canvas.icon(shape, [left + 6, top - DROP], colour);
        match bout.rules {
            Rules::Race => {
                let place =
                    bout.placings.of(flier.seat).map_or("", |it| PLACES[usize::from(it.place)]);
                canvas.text(place, [left + 15, top], Align::Left, Ink::YELLOW);
                let rings = Label::of(count(flight.rings().count()))
                    .text("/")
                    .number(count(task.rings.len()));
                canvas.text(rings, [right - 1, top], Align::Right, Ink::WHITE);
            }
            Rules::Fight(_) => {
                for place in 0..i32::from(flier.balloons) {
                    canvas.icon(Icon::Balloon, [left + 21 + 12 * place, top - 2], colour);
                }
                for place in 0..i32::from(flier.missiles) {
                    canvas.icon(Icon::Shell, [right - 52 - 9 * place, bottom - 5], Ink::WHITE);
                }
                let left_s = to_integer::<u32>(task.time_limit_s)
                    .saturating_sub(bout.clock_steps / STEPS_PER_S);
                if left_s < LAST_S || !self.pane.view.viewport().is_small() {
                    canvas.text(
                        Label::clock(left_s.cast_signed()),
                        [right - 1, top],
                        Align::Right,
                        Ink::WHITE,
                    );
                }
            }
            Rules::Crossing(_) => self.distance(canvas),
            Rules::FreeFlight => {}
        }
        let units = self.overlay.dashboard.units;
        let (figure, unit) = match flight.engine() {
            Some(engine) => {
                let is_low = engine.fuel < 0.3 * task.fuel;
                gauge::bar(
                    canvas,
                    right - 32..right - 1,
                    bottom - DROP,
                    engine.fuel,
                    if is_low { Ink::RED } else { Ink::GREEN },
                );
                if self.pane.view.viewport().is_small() {
                    return;
                }
                canvas.icon(Icon::Fuel, [right - 40, bottom - 5], Ink::WHITE);
                units::speed(units, flier.velocity_mps().magnitude())
            }
            None => {
                let (climb, ink) = if flight.climb_mps() > 0.0 {
                    (-Vec2::Y, Ink::GREEN)
                } else {
                    (Vec2::Y, Ink::GREY)
                };
                canvas.turned(Icon::Marker, [right - 8, bottom - 5], -climb, ink);
                units::height(units, flight.height_above_ground_m(&content.terrain))
            }
        };
        if !self.overlay.surround.is_saving {
            canvas.text(figure.text(" ").text(unit), [left + 1, bottom], Align::Left, Ink::WHITE);
        }
    }

    /// How far a crossing has to go.
    fn distance(&self, canvas: &mut Canvas) {
        if let Some(goal) = self.content.task.rings.last() {
            let label = units::distance(
                self.overlay.dashboard.units,
                (goal.centre_m - self.flier.position_m()).magnitude(),
            );
            canvas.text(label, [self.right - 1, self.top], Align::Right, Ink::WHITE);
        }
    }

    fn gunner(&self, canvas: &mut Canvas, gunner: &Gunner) {
        let (shape, colour) = badge(gunner.seat);
        canvas.icon(shape, [self.left + 6, self.top - DROP], colour);
        let left = self.left + if self.overlay.surround.is_saving { SAVING_WIDTH } else { 0 };
        canvas.icon(Icon::Shell, [left + 6, self.bottom - 5], Ink::WHITE);
        let shells = Label::of(gunner.shells.into());
        canvas.text(shells, [left + 14, self.bottom], Align::Left, Ink::WHITE);
        if gunner.is_ready() {
            canvas.picture(Picture::ButtonA, [left + 40, self.bottom - 5]);
        }
        self.distance(canvas);
        let (figure, unit) = units::height(
            self.overlay.dashboard.units,
            self.flier.flight().height_above_ground_m(&self.content.terrain),
        );
        canvas.text(
            figure.text(" ").text(unit).text(" up"),
            [self.right - 1, self.bottom],
            Align::Right,
            Ink::WHITE,
        );
        let (at, _) = self.spot(canvas, gunner.mark_m);
        let (icon, ink) =
            if gunner.is_on_land { (Icon::Flame, Ink::ORANGE) } else { (Icon::Cross, Ink::WHITE) };
        canvas.icon(icon, at, if gunner.is_ready() { ink } else { Ink::GREY });
    }

    /// Where to show a place: at it, or else on the rim, with the way to it.
    #[inline(never)]
    fn spot(&self, canvas: &Canvas, place_m: Vec3) -> (Point, Option<Vec2>) {
        let view: &View = &self.pane.view;
        let (low, high) = (
            vec2(self.left as f32, self.top as f32 - 11.0),
            vec2(self.right as f32, self.bottom as f32 + 3.0),
        );
        let (middle, half) = ((low + high) / 2.0, (high - low) / 2.0 - RIM);
        if let Some(at @ [x, y]) = view.project(place_m).map(|it| canvas.point_at(it))
            && (vec2(x as f32, y as f32) - middle).abs().cmple(half + RIM - NEAR_EDGE).all()
        {
            return (at, None);
        }
        // What is behind counts as to the side, since the way to it is to turn.
        let seen_m = view.to_camera(place_m);
        let aside_m = vec2(seen_m.x, min(seen_m.z, 0.0)).magnitude().copysign(seen_m.x);
        let way = vec2(aside_m, -seen_m.y).direction_or(Vec2::X);
        let share = way.abs() / half;
        ((middle + way / max(share.x, share.y)).to_array().map(round_to_integer), Some(way))
    }

    /// The goal, and every other craft wherever it is.
    fn tags(&self, canvas: &mut Canvas) {
        let &Self { bout, pane, flier, .. } = self;
        let lock = bout.lock(pane.flier);
        for (index, other) in bout.fliers.iter().enumerate().filter(|it| it.1.seat != pane.seat) {
            let is_out = matches!(bout.rules, Rules::Fight(_)) && other.balloons == 0;
            let (([x, y], way), (shape, colour)) =
                (self.spot(canvas, other.position_m()), badge(other.seat));
            canvas.icon(
                shape,
                [x, if way.is_some() { y } else { y - 11 }],
                if is_out { Ink::GREY } else { colour },
            );
            if lock == Some(index) {
                canvas.icon(Icon::Ring, [x, y], Ink::RED);
            }
        }
        if let Some(goal_m) = bout.goal_m(flier, self.content.task).filter(|_| !flier.is_down()) {
            let ink = if matches!(bout.rules, Rules::Fight(_)) { Ink::GREEN } else { Ink::YELLOW };
            match self.spot(canvas, goal_m) {
                ([x, y], None) => {
                    canvas.icon(Icon::Marker, [x, y - 9 - sway(self.overlay.surround.steps)], ink)
                }
                (at, Some(way)) => canvas.turned(Icon::Arrow, at, way, ink),
            }
        }
    }

    fn news(&self, canvas: &mut Canvas) {
        let &Self { bout, pane, flier, .. } = self;
        let at = [canvas.middle(), self.top + (self.bottom - self.top) / 3];
        let place = bout.placings.of(pane.seat).map_or("", |it| PLACES[usize::from(it.place)]);
        let is_hunted = bout.missiles().iter().any(|it| it.quarry == Some(pane.flier));
        let words = match (&bout.rules, bout.countdown_s()) {
            (_, Some(seconds)) => ["3", "2", "1"][3 - seconds as usize],
            (Rules::FreeFlight, _) if !flier.is_down() => return,
            _ if bout.clock_steps < GO_STEPS => "Go!",
            (Rules::Crossing(_), _) if bout.is_decided() => "",
            (Rules::Race | Rules::Fight(_), _)
                if bout.is_decided() || flier.ended_steps.is_some() =>
            {
                place
            }
            _ if flier.is_down() => "Oops!",
            _ if is_hunted && blink(2 * bout.clock_steps) => "Dodge!",
            _ if flier.flight().is_astray() => "Turn back",
            _ => return,
        };
        canvas.large(words, at, Align::Centre, Ink::HEADING);
    }
}
