//! Everything flat that shows in a cannon game.

mod dials;
mod duel;
mod marks;
mod panel;
mod tally;

use updraft_cannon::{Cannon, Field, Phase, Rules, Skyshot};
use updraft_canvas::{Align, Area, BOTTOM, Canvas, DROP, Face, Ink, NAVY, TOP};
use updraft_craft::Spec;
use updraft_formats::cannon::Level;
use updraft_formats::overlay::Picture;
use updraft_game::Dashboard;
use updraft_landscape::View;
use updraft_wording::Units;

use super::{motion, news};

pub use self::duel::badge;

/// The baseline of the lowest row.
const BASELINE: i32 = BOTTOM - 3;
const BUTTON_WIDTH: i32 = 16;
/// Messages keep below the counters.
const MESSAGE_TOP: i32 = TOP + 28;

/// What every part is drawn from.
struct Scene<'a> {
    cannon: &'a Cannon,
    field: &'a Field,
    level: &'a Level,
    view: &'a View,
    units: Units,
    /// The foot of the counters, and of any notice or message.
    ceiling: i32,
}

/// Gives the place that it has left for a notice.
pub fn draw(canvas: &mut Canvas, board: &Dashboard, view: &View) -> i32 {
    let Some((cannon, level)) = board.spectacle.cannon.zip(board.spectacle.level) else {
        return TOP;
    };
    let field = cannon.field();
    let mut highest = MESSAGE_TOP + news::NOTICE_HEIGHT * i32::from(board.has_notice);
    if board.is_saving {
        news::saving_plate(canvas, highest);
        highest += news::NOTICE_HEIGHT;
    }
    let block = board.message.map(|message| news::Block::new(canvas, message));
    let ceiling = highest + block.inspect(|it| it.draw(canvas, highest)).map_or(0, |it| it.height);
    let scene = &Scene { cannon, field, level, view, units: board.units, ceiling };
    canvas.faded(motion::fade(board.steps), |canvas| {
        if matches!(field.phase, Phase::Aiming | Phase::Laying) || field.is_surveying() {
            marks::draw(canvas, scene);
        }
        if field.phase != Phase::Setup {
            dials::wind(canvas, scene);
        }
        match cannon.rules() {
            Rules::Range(range) => {
                tally::range(canvas, scene, range);
                if field.phase == Phase::Aiming {
                    panel::draw(canvas, scene, range);
                }
            }
            Rules::Cannonball(rules) => {
                tally::cannonball(canvas, scene, rules);
                dials::cannonball(canvas, scene, rules);
            }
            Rules::Duel(rules) => duel::draw(canvas, scene, rules),
            Rules::Skyshot(rules) => {
                tally::skyshot(canvas, scene, rules);
                dials::skyshot(canvas, scene, rules);
            }
        }
        if field.is_following() {
            dials::shot(canvas, scene);
        }
        hints(canvas, scene);
    });
    MESSAGE_TOP
}

/// What the buttons do just now.
fn hints(canvas: &mut Canvas, scene: &Scene) {
    use Picture::{ButtonA as A, ButtonB as B, ButtonC as C, ButtonR as R, ButtonZ as Z};
    let field = scene.field;
    let hints: &[(Picture, &str)] = match (field.phase, scene.cannon.rules()) {
        (Phase::Flying, Rules::Skyshot(rules)) if rules.is_pilot_loaded => {
            if Skyshot::should_open(field) {
                let ink = if motion::blink(field.phase_steps) { Ink::HEADING } else { Ink::ALARM };
                canvas.large(
                    "OPEN NOW!",
                    [canvas.middle(), scene.ceiling.max(52) + 18],
                    Align::Centre,
                    ink,
                );
            }
            &[(A, Spec::of(scene.level.craft).opening)]
        }
        (Phase::Flying, _) if !field.is_following() => &[],
        (Phase::Flying, Rules::Range(_)) => &[(Z, "Faster"), (B, "Back")],
        (Phase::Flying, _) => &[(Z, "Faster")],
        (Phase::Setup, _) => &[(Picture::Stick, "Choose"), (A, "Begin")],
        (Phase::Aiming, Rules::Cannonball(_)) => &[(Z, "Fine"), (A, "Fire")],
        (Phase::Aiming, Rules::Duel(_)) => {
            &[(C, "Speed, rival"), (Z, "Fine"), (R, "Map"), (A, "Fire")]
        }
        (Phase::Aiming, Rules::Skyshot(rules)) => {
            match (rules.is_pilot_loaded, rules.shells_left) {
                (false, _) => &[(C, "Beacon"), (B, "Pilot"), (Z, "Fine"), (R, "Map"), (A, "Fire")],
                (true, 0) => &[(R, "Map"), (A, "Launch")],
                (true, _) => &[(B, "Shell"), (R, "Map"), (A, "Launch")],
            }
        }
        (Phase::Review, Rules::Cannonball(_)) if field.is_review_read() => &[(A, "Go on")],
        _ => &[],
    };
    let width = |words: &str| BUTTON_WIDTH + canvas.measure(Face::Text, words.as_bytes()) + 6;
    let mut x = canvas.middle() - hints.iter().map(|hint| width(hint.1)).sum::<i32>() / 2 + 3;
    for &(button, words) in hints {
        canvas.picture(button, [x + 7, BASELINE - DROP - 1]);
        x = canvas.text(words, [x + BUTTON_WIDTH, BASELINE - 1], Align::Left, Ink::WHITE) + 6;
    }
}

/// A dark plate with a bright top edge, for a table to stand on.
fn plate(canvas: &mut Canvas, Area(across, rows): Area) {
    canvas.wash(Area(across.clone(), rows.start + 1..rows.end), NAVY, 208);
    canvas.fill(Area(across, rows.start..rows.start + 1), Ink::SKY.fill);
}
