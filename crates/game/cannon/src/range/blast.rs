//! Powder stores, which take their neighbours with them.

use updraft_formats::cannon::Level;
use updraft_math::Magnitude;

use super::Range;
use crate::camera::{Watch, bounds_m};
use crate::field::{Field, IMPACT_VIEW_M, Phase};

/// The pause between one blast and the next that it sets off.
const FUSE_STEPS: u8 = 30;
/// The size of each blast in such a run, which is watched from far back.
const CHAIN_BLAST_M: f32 = 70.0;
/// A ship is sure to be caught only this far inside a blast, as a shell bursts a little early.
const SURE_M: f32 = 6.0;

/// A bit for each of the `standing` targets that is sure to go if the one at `index` is destroyed
/// at about `time_s`, and one for itself.
pub fn sure_victims(level: &Level, standing: u8, index: usize, time_s: f32) -> u8 {
    victims(level, standing, index, time_s, SURE_M)
}

fn victims(level: &Level, standing: u8, index: usize, time_s: f32, sure_m: f32) -> u8 {
    let (mut victims, mut unlit) = (1 << index, 1u8 << index);
    while let Some(store) = level.targets.get(unlit.trailing_zeros() as usize) {
        unlit &= unlit - 1;
        for (index, other) in level.targets.iter().enumerate() {
            let reach_m = store.blast_m - if other.track.is_moving() { sure_m } else { 0.0 };
            let gap_m = || (other.track.at(time_s) - store.track.centre_m).truncate().magnitude();
            if (standing & !victims) >> index & 1 != 0 && reach_m > 0.0 && gap_m() <= reach_m {
                (victims, unlit) = (victims | 1 << index, unlit | 1 << index);
            }
        }
    }
    victims
}

impl Range {
    /// Destroys a target, dooms all that its blast leads to, and gives a bit for each of them.
    pub(super) fn set_off(&mut self, field: &mut Field, level: &Level, index: usize) -> u8 {
        let place_m = |index: usize, time_s| level.targets[index].track.at(time_s);
        let (time_s, at_m) = (field.time_s(), place_m(index, field.time_s()));
        let victims = victims(level, field.standing, index, time_s, 0.0);
        field.standing &= !victims;
        field.doomed |= victims & !(1 << index);
        field.hits += 1;
        field.destroy(at_m);
        self.fuse_steps = if field.doomed == 0 { 0 } else { FUSE_STEPS };
        if field.doomed != 0 && field.phase == Phase::Review {
            let run = level.targets.iter().enumerate().filter(|it| victims >> it.0 & 1 != 0);
            let (middle_m, reach_m) = bounds_m(run.map(|(index, _)| (place_m(index, time_s), 0.0)));
            field.watch = Watch::Place(middle_m, IMPACT_VIEW_M + 2.2 * reach_m);
        }
        victims
    }

    /// Blows up the doomed targets one by one, each the nearest to the last blast.
    pub(super) fn burn_fuse(&mut self, field: &mut Field, level: &Level) {
        if field.doomed == 0 {
            return;
        }
        self.fuse_steps -= 1;
        if self.fuse_steps > 0 {
            return;
        }
        let last_m = field.bursts.back().map_or(field.gun().pivot_m, |burst| burst.at_m);
        let doomed = level.targets.iter().enumerate().filter(|it| field.doomed >> it.0 & 1 != 0);
        let places_m = doomed.map(|(index, target)| (index, target.track.at(field.time_s())));
        let nearest = places_m.min_by_key(|it| it.1.distance_squared(last_m).to_bits());
        if let Some((index, at_m)) = nearest {
            field.doomed &= !(1 << index);
            field.blow_up(at_m, CHAIN_BLAST_M);
            field.gun_mut().jolt(0.7);
        }
        self.fuse_steps = FUSE_STEPS;
        if field.phase == Phase::Review {
            field.enter(Phase::Review);
        }
    }
}
