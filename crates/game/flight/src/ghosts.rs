//! Flights kept as a few poses a second, to race against.
//!
//! Flying a ghost again from its controls would double a step's cost.

use core::f32::consts::TAU;

use heapless::Vec;
use updraft_craft::Controls;
use updraft_formats::task::Task;
use updraft_math::{Vec3, attitude, round_to_integer, to_integer};
use updraft_world::pose::Pose;
use updraft_world::step::{STEP_S, STEPS_PER_S};
use updraft_world::terrain::Terrain;

use crate::rules::Flight;

/// Room for about 20 minutes.
pub const GHOST_BYTES: usize = 24 * 1024;
/// A ghost vanishes after ten minutes, so that two always fit.
const MOST_SAMPLES: usize = 1200;
const MOST_KEPT: usize = 24;
const STEPS_PER_SAMPLE: u32 = STEPS_PER_S / 2;
const SAMPLES_PER_S: f32 = (STEPS_PER_S / STEPS_PER_SAMPLE) as f32;
const UNITS_PER_M: f32 = 8.0;
const UNITS_PER_RAD: f32 = 256.0 / TAU;

/// A position as three big-endian halves; heading, pitch and roll; and then a [`Split`].
pub type Sample = [u8; 10];

/// The feats that were done since the sample before: how many in the top three bits,
/// and in the rest, how many steps before this sample the last of them was.
type Split = u8;
const SPLIT_SHIFT: u32 = 5;

/// Follows a flight step by step, and makes its samples.
#[derive(Clone, Copy, Debug, Default)]
struct Sampler {
    progress: usize,
    /// The part of it that no sample has told of yet.
    untold: usize,
    /// The clock when it last grew.
    progress_steps: u32,
}

impl Sampler {
    /// The next sample of a track of this length, if it is due. The first is due at once.
    fn follow(&mut self, samples: usize, flight: &Flight) -> Option<Sample> {
        if flight.feats() > self.progress {
            self.untold += flight.feats() - self.progress;
            (self.progress, self.progress_steps) = (flight.feats(), flight.clock_steps());
        }
        let is_due = samples <= (flight.clock_steps() / STEPS_PER_SAMPLE) as usize;
        (is_due && samples < MOST_SAMPLES).then(|| {
            let told = self.untold.min(usize::from(Split::MAX >> SPLIT_SHIFT));
            let ago_steps = (flight.clock_steps() - self.progress_steps).min(STEPS_PER_SAMPLE);
            self.untold -= told;
            sample(flight, (told << SPLIT_SHIFT | ago_steps as usize).to_le_bytes()[0])
        })
    }
}

/// The clock when a track's progress reached a count, if it ever did.
fn steps_at(track: &[Sample], progress: usize) -> Option<u32> {
    let mut done = 0;
    (0..).zip(track).find_map(|(index, &[.., split])| {
        done += usize::from(split >> SPLIT_SHIFT);
        let ago_steps = u32::from(split) % (1 << SPLIT_SHIFT);
        (done >= progress).then(|| (index * STEPS_PER_SAMPLE).saturating_sub(ago_steps))
    })
}

fn sample(flight: &Flight, split: Split) -> Sample {
    let (craft, angles) = (flight.craft(), flight.craft().attitude());
    let [[a, b], [c, d], [e, f]] = craft
        .position_m()
        .to_array()
        .map(|it| round_to_integer::<i16>(it * UNITS_PER_M).to_be_bytes());
    let [g, h, i] = [angles.heading_rad, angles.pitch_rad, angles.roll_rad]
        .map(|it| round_to_integer::<i32>(it * UNITS_PER_RAD).to_le_bytes()[0]);
    [a, b, c, d, e, f, g, h, i, split]
}

fn position_m(&[a, b, c, d, e, f, ..]: &Sample) -> Vec3 {
    Vec3::from([[a, b], [c, d], [e, f]].map(|it| f32::from(i16::from_be_bytes(it)))) / UNITS_PER_M
}

/// Where a track is at a time, until it ends.
fn pose_at(track: &[Sample], time_s: f32) -> Option<Pose> {
    let index: usize = to_integer(time_s * SAMPLES_PER_S);
    let share = time_s * SAMPLES_PER_S - index as f32;
    let (from, to) = (track.get(index)?, track.get(index + 1)?);
    let [before, start, end, after] =
        [&track[index.saturating_sub(1)], from, to, track.get(index + 2).unwrap_or(to)]
            .map(position_m);
    // A Catmull-Rom curve, as the chord and its bow.
    let chord = end - start;
    let bow = (start - before - chord).lerp(chord - (after - end), share);
    let position_m = start + chord * share + bow * (0.5 * share * (1.0 - share));
    let [heading_rad, pitch_rad, roll_rad] = [6, 7, 8].map(|at| {
        let turn = to[at].wrapping_sub(from[at]).cast_signed();
        (f32::from(from[at].cast_signed()) + f32::from(turn) * share) / UNITS_PER_RAD
    });
    Some(Pose { position_m, rotation: attitude(heading_rad, pitch_rad, roll_rad) })
}

/// The samples of a whole flight, with a pilot who gives the controls for each step.
pub fn track<'a>(
    task: &'a Task,
    terrain: Terrain<'a>,
    mut pilot: impl FnMut(&Flight) -> Controls,
) -> impl Iterator<Item = Sample> {
    let mut flight = Flight::new(task, &terrain);
    let mut sampler = Sampler::default();
    (0..MOST_SAMPLES).map_while(move |samples| {
        while flight.outcome().is_none() {
            if let Some(sample) = sampler.follow(samples, &flight) {
                return Some(sample);
            }
            flight.step(pilot(&flight), task, &terrain);
        }
        None
    })
}

/// Whose flight a track is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The autopilot's, of the present task.
    Instructor,
    /// The player's best of the course with this index.
    Best(usize),
}

#[derive(Clone, Copy, Debug)]
struct Kept {
    owner: Owner,
    score: u8,
    samples: usize,
}

/// The tracks in a pool, from the one least lately flown, and then the one being recorded.
#[derive(Clone, Debug, Default)]
pub struct Ghosts {
    kept: Vec<Kept, MOST_KEPT>,
    /// How many samples they hold in all.
    kept_samples: usize,
    recorded: usize,
    sampler: Sampler,
}

impl Ghosts {
    /// Drops the recording, and starts another.
    pub fn begin(&mut self) {
        (self.recorded, self.sampler) = (0, Sampler::default());
    }

    /// Follows one step of the player's flight. `rival` is kept, whatever else must make room.
    pub fn record(&mut self, flight: &Flight, rival: Option<Owner>, pool: &mut [u8]) {
        if let Some(sample) = self.sampler.follow(self.recorded, flight) {
            self.make_room(1, rival, pool);
            pool.as_chunks_mut().0[self.kept_samples + self.recorded] = sample;
            self.recorded += 1;
        }
    }

    /// Keeps the recording, if it scored more than the owner's track, or as much and sooner.
    pub fn finish(&mut self, owner: Owner, score: u8, pool: &mut [u8]) {
        if let Some((index, _)) = self.find(owner) {
            let old = self.kept[index];
            if (score, old.samples) <= (old.score, self.recorded) {
                return;
            }
            self.remove(index, pool);
        } else if self.kept.is_full() {
            self.remove(0, pool);
        }
        self.kept.extend([Kept { owner, score, samples: self.recorded }]);
        self.kept_samples += core::mem::take(&mut self.recorded);
    }

    /// Replaces the instructor's track, and the recording, with `bytes` that `read` gives.
    pub fn load_instructor(&mut self, bytes: usize, pool: &mut [u8], read: impl FnOnce(&mut [u8])) {
        self.begin();
        if let Some((index, _)) = self.find(Owner::Instructor) {
            self.remove(index, pool);
        }
        let samples = (bytes / size_of::<Sample>()).min(MOST_SAMPLES);
        self.make_room(samples, None, pool);
        let room: &mut [Sample] = &mut pool.as_chunks_mut().0[self.kept_samples..][..samples];
        read(room.as_flattened_mut());
        self.recorded = samples;
        self.finish(Owner::Instructor, 0, pool);
    }

    /// Where a ghost is at a time on the clock.
    pub fn pose(&self, owner: Owner, time_s: f32, pool: &[u8]) -> Option<Pose> {
        pose_at(self.track(owner, pool)?, time_s)
    }

    /// How much later a flight is than a ghost was when it had done as many feats.
    pub fn gap_s(&self, owner: Owner, flight: &Flight, pool: &[u8]) -> Option<f32> {
        let ghost_steps = steps_at(self.track(owner, pool)?, flight.feats())?;
        Some(flight.clock_steps().wrapping_sub(ghost_steps).cast_signed() as f32 * STEP_S)
    }

    fn track<'a>(&self, owner: Owner, pool: &'a [u8]) -> Option<&'a [Sample]> {
        let (index, start) = self.find(owner)?;
        Some(&pool.as_chunks().0[start..][..self.kept[index].samples])
    }

    /// A track's index, and its first sample's.
    fn find(&self, owner: Owner) -> Option<(usize, usize)> {
        let index = self.kept.iter().position(|kept| kept.owner == owner)?;
        Some((index, self.start(index)))
    }

    fn start(&self, index: usize) -> usize {
        self.kept[..index].iter().map(|kept| kept.samples).sum()
    }

    fn make_room(&mut self, samples: usize, spared: Option<Owner>, pool: &mut [u8]) {
        while (self.kept_samples + self.recorded + samples) * size_of::<Sample>() > pool.len() {
            self.remove(usize::from(Some(self.kept[0].owner) == spared), pool);
        }
    }

    fn remove(&mut self, index: usize, pool: &mut [u8]) {
        let (start, samples) = (self.start(index), self.kept.remove(index).samples);
        let pool: &mut [Sample] = pool.as_chunks_mut().0;
        pool.copy_within(start + samples..self.kept_samples + self.recorded, start);
        self.kept_samples -= samples;
    }
}

const _: () = assert!(2 * MOST_SAMPLES * size_of::<Sample>() <= GHOST_BYTES);

#[cfg(test)]
mod tests {
    use super::*;

    /// Records a track that stands at one height.
    fn keep(ghosts: &mut Ghosts, pool: &mut [u8], course: u8, score: u8, samples: usize) {
        ghosts.begin();
        for _ in 0..samples {
            ghosts.make_room(1, Some(Owner::Best(0)), pool);
            pool.as_chunks_mut().0[ghosts.kept_samples + ghosts.recorded] =
                [0, 0, 0, 0, course, score, 0, 0, 0, 0];
            ghosts.recorded += 1;
        }
        ghosts.finish(Owner::Best(course.into()), score, pool);
    }

    fn score(ghosts: &Ghosts, pool: &[u8], course: u8) -> Option<f32> {
        let pose = ghosts.pose(Owner::Best(course.into()), 1.25, pool)?;
        Some(pose.position_m.z * UNITS_PER_M - f32::from(course) * 256.0)
    }

    #[test]
    fn the_best_flight_is_kept_and_a_tie_goes_to_the_quicker() {
        let (ghosts, pool) = (&mut Ghosts::default(), &mut [0; GHOST_BYTES]);
        for (points, samples) in [(70, 30), (90, 20), (80, 10), (90, 25)] {
            keep(ghosts, pool, 1, points, samples);
        }
        assert_eq!((score(ghosts, pool, 1), ghosts.kept_samples), (Some(90.0), 20));
        keep(ghosts, pool, 1, 90, 15);
        assert_eq!(ghosts.kept_samples, 15);
    }

    #[test]
    fn a_full_pool_drops_the_oldest_but_not_the_rival() {
        let (ghosts, pool) = (&mut Ghosts::default(), &mut [0; GHOST_BYTES]);
        (0..6).for_each(|course| keep(ghosts, pool, course, 70 + course, 800));
        let scores = [0, 1, 2, 3, 4, 5].map(|course| score(ghosts, pool, course));
        assert_eq!(scores, [Some(70.0), None, None, None, Some(74.0), Some(75.0)]);
    }
}
