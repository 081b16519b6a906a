//! Fires that spread with the wind and make thermals, and the water that is scooped to put them out.

use heapless::Vec;
use updraft_formats::task::{Task, Wildfire};
use updraft_math::{Magnitude, Vec2, Vec3, cosmetic_direction};
use updraft_sim::air::Thermal;
use updraft_sim::ballistics::Projectile;
use updraft_sim::craft::State;
use updraft_sim::ground::{Ground, Surface};
use updraft_world::step::{STEP_S, STEPS_PER_S};

use super::bay::Bay;
use super::feat::Feat;
use super::rules::{Act, Rules};
use super::{Deed, Item, Marker, ObjectiveKind, Outlook, Progress, Symbol, Tally};
use crate::{Digest, Flight, Line, Objective};

/// Water puts out every fire within this of where it comes down.
pub const DOUSING_M: f32 = 50.0;
const WATER: Projectile = Projectile::shell(400.0, 0.002);
const MOST_FIRES: usize = 18;
/// A fire lights the next this far downwind, give or take this angle.
const SPREAD_M: f32 = 36.0;
const WANDER_RAD: f32 = 0.6;
/// The hose reaches this far down, and fills the tank in this long.
const HOSE_M: f32 = 16.0;
const FILLING_STEPS: u32 = STEPS_PER_S;
const THERMAL_RADIUS_M: f32 = 40.0;
const THERMAL_HEIGHT_M: f32 = 160.0;
const THERMAL_MPS: f32 = 6.0;

/// A fire that burns, or has burned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fire {
    /// Its foot.
    pub place_m: Vec3,
    /// The steps until it lights another. It does that once.
    fuse_steps: u16,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fires {
    fires: Vec<Fire, MOST_FIRES>,
    pub doused: Tally,
    loads: u8,
    filled_steps: u32,
    pub bay: Bay,
}

impl Flight {
    /// The fires that still burn.
    pub fn fires(&self) -> impl Iterator<Item = &Fire> {
        self.objectives.fires.burning().map(|(_, fire)| fire)
    }

    /// How many drops of water the craft has.
    pub fn water_loads(&self) -> u8 {
        self.objectives.fires.loads
    }
}

impl Fires {
    fn burning(&self) -> impl Iterator<Item = (usize, &Fire)> {
        self.doused.remaining(&self.fires)
    }

    fn within_reach(&self, at_m: Vec3) -> impl Iterator<Item = usize> {
        let is_near = move |fire: &Fire| {
            (fire.place_m - at_m).truncate().length_squared() < DOUSING_M * DOUSING_M
        };
        self.burning().filter(move |it| is_near(it.1)).map(|(index, _)| index)
    }

    /// The air that rises over them.
    #[inline]
    pub fn lift_mps(&self, at_m: Vec3) -> f32 {
        let column =
            |it: &Fire| Thermal::plain(it.place_m, THERMAL_RADIUS_M, THERMAL_HEIGHT_M, THERMAL_MPS);
        self.burning()
            .map(|(_, fire)| column(fire).velocity_at(at_m).z)
            .fold(0.0, updraft_math::max)
    }

    /// How far the tank has filled, while it is filling.
    pub fn filling(&self) -> Option<f32> {
        (self.filled_steps > 0).then(|| self.filled_steps as f32 / FILLING_STEPS as f32)
    }

    /// Fires that begin together do not spread in the same step.
    fn light(&mut self, place_m: Vec3, wildfire: &Wildfire) -> bool {
        let fuse_s = wildfire.spread_s * (1.0 + 0.07 * (self.fires.len() % 4) as f32);
        self.fires
            .push(Fire { place_m, fuse_steps: updraft_math::to_integer(fuse_s / STEP_S) })
            .is_ok()
    }

    #[cold]
    fn spread(&mut self, from_m: Vec3, wildfire: &Wildfire, act: &mut Act) {
        let wander =
            cosmetic_direction(WANDER_RAD * cosmetic_direction(2.4 * self.fires.len() as f32).y);
        let way = act.task.weather.wind.mean_mps().direction_or(Vec2::Y).rotate(wander);
        let place_m = from_m.truncate() + way * SPREAD_M;
        let ground = act.terrain.at(place_m);
        if ground.surface == Surface::Rough && self.light(place_m.extend(ground.height_m), wildfire)
        {
            act.report(Feat::Spread);
        }
    }

    fn scoop(&mut self, wildfire: &Wildfire, act: &mut Act) {
        let at_m = act.craft.position_m();
        let is_skimming = self.loads < wildfire.loads
            && at_m.z < HOSE_M
            && act.craft.state() == State::Airborne
            && act.terrain.at(at_m.truncate()).surface == Surface::Water;
        self.filled_steps = if is_skimming { self.filled_steps + 1 } else { 0 };
        if self.filled_steps == FILLING_STEPS {
            (self.loads, self.filled_steps) = (wildfire.loads, 0);
            act.report(Feat::Scooped);
        }
    }
}

impl Rules for Fires {
    fn word(&self) -> &'static str {
        "fire"
    }

    fn count(&self, _: &Task) -> usize {
        self.fires.len()
    }

    /// With an empty tank, the way to any fire is by the water.
    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let (fire, is_done) = (self.fires.get(index)?, self.doused.contains(index));
        let (symbol, place_m, deed) = match self.loads {
            0 if self.bay.falling_m().next().is_none() => {
                (Symbol::Water, task.wildfires[0].water_m.extend(0.5 * HOSE_M), Deed::Skim)
            }
            _ => (Symbol::Fire, fire.place_m, Deed::Douse),
        };
        let marker =
            Marker { symbol, place_m, radius_m: 0.4 * DOUSING_M, is_done, is_due: !is_done };
        Some(Item { marker, deed, is_locked: false })
    }

    fn markers(&self, task: &Task, take: &mut dyn FnMut(Marker)) {
        let marker = |symbol, place_m| Marker {
            symbol,
            place_m,
            radius_m: 20.0,
            is_done: false,
            is_due: true,
        };
        self.burning().for_each(|(_, fire)| take(marker(Symbol::Fire, fire.place_m)));
        task.wildfires.iter().for_each(|it| take(marker(Symbol::Water, it.water_m.extend(0.0))));
    }

    fn progress(&self, _: &Task) -> Option<Progress> {
        let (done, needed) = (self.doused.count(), self.fires.len());
        Some(Progress { symbol: Symbol::Fire, done, needed, is_in_order: false })
    }

    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        outlook.nearest(ObjectiveKind::Fire, &mut self.burning().map(|(at, it)| (at, it.place_m)))
    }

    fn line(&self, task: &Task) -> Option<Line> {
        let counts = [self.doused.count(), self.fires.len()];
        Some(Line::shared("Fires", task.scoring.fires, counts, "Some still burn"))
    }

    fn lack(&self, _: &Task) -> Option<&'static str> {
        self.burning().next().map(|_| "Needs every fire out")
    }

    fn digest(&self, digest: &mut Digest) {
        for Fire { place_m, fuse_steps } in &self.fires {
            digest.numbers(place_m.extend(f32::from(*fuse_steps)).to_array());
            digest.words([self.doused.bits(), self.loads.into(), self.filled_steps]);
        }
        self.bay.digest(digest);
    }

    fn furnish(&mut self, task: &Task) {
        for wildfire in &task.wildfires {
            wildfire.fires_m.iter().for_each(|&place_m| _ = self.light(place_m, wildfire));
        }
    }

    fn perform(&mut self, act: &mut Act) {
        let Some(wildfire) = act.task.wildfires.first() else { return };
        for index in 0..self.fires.len() {
            let Fire { place_m, fuse_steps } = self.fires[index];
            if fuse_steps > 0 && act.time_s > 0.0 && !self.doused.contains(index) {
                self.fires[index].fuse_steps -= 1;
                if fuse_steps == 1 {
                    self.spread(place_m, wildfire, act);
                }
            }
        }
        self.scoop(wildfire, act);
        if self.loads > 0 {
            self.loads -= u8::from(self.bay.aim(WATER, 0.0, act.is_dropping, act));
        } else if act.is_dropping {
            act.report(Feat::Dry);
        }
        self.bay.is_sure = self.loads > 0 && self.within_reach(self.bay.mark_m).next().is_some();
        let mut splashes_m = Vec::<_, 2>::new();
        self.bay.fall(&mut |at_m| {
            at_m.z <= act.terrain.height_m(at_m.truncate()) && splashes_m.push(at_m).is_ok()
        });
        for at_m in splashes_m {
            let (before, mut doused) = (self.doused.count(), self.doused);
            self.within_reach(at_m).for_each(|index| doused.insert(index));
            self.doused = doused;
            act.report(Feat::Doused(at_m, (doused.count() - before).to_le_bytes()[0]));
        }
    }
}
