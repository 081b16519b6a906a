//! A cannon game's state as text and as one number, for test scripts.

use core::fmt::{self, Display, Write};

use updraft_flight::Digest;
use updraft_formats::cannon::Level;
use updraft_wording::report::{OrNone, Thousandths};

use super::{Assessment, Cannon, Phase, Rules};

/// Writes ` key=value` for each of these keys. All are `none` with no game, or where they do not
/// apply.
///
/// | Key | Value |
/// |---|---|
/// | `phase` | `setup`, `aiming`, `laying`, `flying`, `review` or `over` |
/// | `shots`, `hits` | shots fired, and those that did some good |
/// | `target` | the target or the rival, from 1 |
/// | `arc` | on the range, `low` or `high` |
/// | `solution` | on the range, `solving`, `ready`, `too-weak`, `blocked`, `hidden` or `out-of-range` |
/// | `elevation`, `bearing`, `muzzle` | the active gun's aim: degrees up and left of north, and metres a second |
/// | `miss` | metres from its target at which the last shot ended |
/// | `intact`, `bags` | the targets that are left, and a puzzle's bags of powder |
/// | `points` | Cannonball's total so far |
/// | `fires` | how many beacons are alight |
/// | `gunners` | how many guns are fighting |
/// | `turn`, `winner` | in a duel, `red`, `blue`, `green` or `gold` |
pub fn report(game: Option<(&Cannon, &Level)>, out: &mut dyn Write) -> fmt::Result {
    let mut pair = |key: &str, value: &dyn Display| write!(out, " {key}={value}");
    let field = game.map(|(cannon, _)| cannon.field());
    let (mut arc, mut solution, mut points, mut turn, mut winner) = (None, None, None, None, None);
    let mut bags = None;
    if let Some((cannon, level)) = game {
        let field = cannon.field();
        match cannon.rules() {
            Rules::Range(range) => {
                bags = range.stock.map(|stock| stock.bags.into());
                arc = Some(range.height.name());
                solution = Some(assessment_word(range.assessment(field, level)));
            }
            Rules::Cannonball(rules) => points = Some(rules.points.iter().sum::<u8>().into()),
            Rules::Duel(_) => {
                let names = ["red", "blue", "green", "gold"];
                let last = field.guns.iter().position(|gun| gun.is_fighting());
                turn = Some(names[field.active]);
                winner = last.filter(|_| field.phase == Phase::Over).map(|index| names[index]);
            }
            Rules::Skyshot(_) => {}
        }
    }
    let phases = ["setup", "aiming", "laying", "flying", "review", "over"];
    let phase = field.map(|it| phases[it.phase as usize]);
    for (key, word) in
        [("phase", phase), ("arc", arc), ("solution", solution), ("turn", turn), ("winner", winner)]
    {
        pair(key, &OrNone(word))?;
    }
    for (key, count) in [
        ("shots", field.map(|it| usize::from(it.fired))),
        ("hits", field.map(|it| it.hits.into())),
        ("target", field.map(|it| it.target + 1)),
        ("intact", field.map(|it| it.standing_count().into())),
        ("bags", bags),
        ("points", points),
        ("fires", field.map(|it| it.fires().len())),
        ("gunners", field.map(|it| it.guns.iter().filter(|gun| gun.is_fighting()).count())),
    ] {
        pair(key, &OrNone(count))?;
    }
    let aim = field.map(|it| it.gun().aim);
    for (key, number) in [
        ("elevation", aim.map(|it| it.elevation_rad.to_degrees())),
        ("bearing", aim.map(|it| it.bearing_rad.to_degrees())),
        ("muzzle", aim.map(|it| it.speed_mps)),
        ("miss", field.and_then(|it| it.miss_m)),
    ] {
        pair(key, &OrNone(number.map(Thousandths::of)))?;
    }
    Ok(())
}

fn assessment_word(assessment: Assessment) -> &'static str {
    match assessment {
        Assessment::Solving => "solving",
        Assessment::Ready => "ready",
        Assessment::TooWeak => "too-weak",
        Assessment::Guarded(_) => "guarded",
        Assessment::Blocked => "blocked",
        Assessment::Hidden => "hidden",
        Assessment::OutOfRange(_) => "out-of-range",
    }
}

impl Cannon {
    /// A hash of the guns, the shots, the computer's arcs, the air and the scores. It is the same
    /// on the host and the console.
    pub fn digest(&self) -> u32 {
        let (field, mut digest) = (&self.field, Digest::new());
        let (fired, hits, standing) =
            (field.fired.into(), field.hits.into(), field.standing.into());
        digest.words([field.ticks, field.phase as u32, fired, hits, standing]);
        let mut add = |numbers: [f32; 3]| digest.numbers(numbers);
        add([field.active as f32, field.target as f32, field.miss_m.unwrap_or(-1.0)]);
        add(field.air.wind_mps.into());
        for gun in &field.guns {
            add([gun.aim.bearing_rad, gun.aim.elevation_rad, gun.aim.speed_mps]);
        }
        for shot in &field.shots {
            add(shot.position_m().into());
            add(shot.velocity_mps().into());
        }
        for fire in field.fires() {
            add([fire.base_m.x, fire.height_m, fire.updraft_mps]);
        }
        let paths_m = super::Height::ALL.map(|height| &field.computer.course(height).path_m[..]);
        for path_m in [&field.trail_m[..], paths_m[0], paths_m[1]] {
            path_m.iter().for_each(|&at_m| add(at_m.into()));
        }
        match &self.rules {
            Rules::Range(it) => add([it.shell as f32, it.speed_mps.into(), it.powder_j]),
            Rules::Cannonball(it) => digest.words(it.points.map(u32::from)),
            Rules::Duel(it) => digest.words(it.gunners.map(|gunner| gunner.health.into())),
            Rules::Skyshot(it) => digest.words([it.shells_left.into()]),
        }
        digest.finish()
    }
}
