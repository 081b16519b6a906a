//! A baked task: where to start, which rings to fly, and what earns points.

use heapless::{String, Vec};
use updraft_math::Vec3;
use zerocopy::big_endian::F32;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use crate::Damaged;

/// The longest title.
pub const MOST_TITLE_BYTES: usize = 24;
/// The longest briefing.
pub const MOST_BRIEFING_BYTES: usize = 160;
/// The longest name of an island.
pub const MOST_ISLAND_BYTES: usize = 32;
/// The most rings in a task.
pub const MOST_RINGS: usize = 30;
/// The most knots in a scoring curve.
pub const MOST_KNOTS: usize = 8;
/// The length of every baked task.
pub const BAKED_BYTES: usize = size_of::<Record>();

/// Points by some measure of the flight, as (measure, points) in rising order of measure.
pub type Curve = Vec<(f32, f32), MOST_KNOTS>;

/// A flight to fly. Its text is printable ASCII.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    /// What the menus call it.
    pub title: String<MOST_TITLE_BYTES>,
    /// What to do, in a sentence or two.
    pub briefing: String<MOST_BRIEFING_BYTES>,
    /// The name of its island in the pack.
    pub island: String<MOST_ISLAND_BYTES>,
    /// Where the craft begins.
    pub start: Start,
    /// The share of a full tank that it begins with.
    pub fuel: f32,
    /// The velocity of the air, everywhere and always.
    pub wind_mps: Vec3,
    /// Whether the engine pushes the craft down above 800 m, instead of giving nothing.
    pub ceiling_pushes_down: bool,
    /// The flight ends when the clock reaches this.
    pub time_limit_s: f32,
    /// The rings, in the order to fly them.
    pub rings: Vec<Ring, MOST_RINGS>,
    /// What earns points.
    pub scoring: Scoring,
}

/// Where the craft begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    /// Parked at the start of the runway, facing along it.
    Runway,
    /// Parked at its far end, facing back.
    RunwayReversed,
    /// Cruising.
    Air {
        /// Where.
        position_m: Vec3,
        /// Which way, left from north.
        heading_rad: f32,
    },
}

/// A ring to fly through, from either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    /// Its middle.
    pub centre_m: Vec3,
    /// The unit vector along its axis, the way that the course runs.
    pub facing: Vec3,
    /// The craft's origin must pass within this distance of the middle.
    pub radius_m: f32,
}

/// What earns points. The most that each part can give adds up to 100.
#[derive(Clone, Debug, PartialEq)]
pub struct Scoring {
    /// The points that the rings share equally.
    pub rings: u8,
    /// Points by seconds on the clock.
    pub time: Curve,
    /// Points by metres from the runway's centre line.
    pub accuracy: Curve,
    /// Points by closing speed at touchdown.
    pub impact: Curve,
    /// The points lost for each knock.
    pub knock: u8,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Record {
    // Text is padded with zeros.
    title: [u8; MOST_TITLE_BYTES],
    briefing: [u8; MOST_BRIEFING_BYTES],
    island: [u8; MOST_ISLAND_BYTES],
    start_kind: u8,
    ceiling_pushes_down: u8,
    ring_points: u8,
    knock_points: u8,
    ring_count: u8,
    knot_counts: [u8; 3],
    /// Position and heading, for a start in the air.
    start: [F32; 4],
    fuel: F32,
    time_limit_s: F32,
    wind_mps: [F32; 3],
    /// Time, accuracy and impact.
    curves: [[[F32; 2]; MOST_KNOTS]; 3],
    /// Centre, facing and radius.
    rings: [[F32; 7]; MOST_RINGS],
}

impl Task {
    /// Reads a baked task from the start of `bytes`.
    pub fn parse(bytes: &[u8]) -> Result<Self, Damaged> {
        let record = Record::ref_from_prefix(bytes).ok();
        record.and_then(|(record, _)| record.read()).ok_or(Damaged("task"))
    }

    /// The bytes that [`Task::parse`] reads.
    pub fn to_bytes(&self) -> [u8; BAKED_BYTES] {
        let mut record = Record::new_zeroed();
        record.title[..self.title.len()].copy_from_slice(self.title.as_bytes());
        record.briefing[..self.briefing.len()].copy_from_slice(self.briefing.as_bytes());
        record.island[..self.island.len()].copy_from_slice(self.island.as_bytes());
        record.start_kind = match self.start {
            Start::Runway => 0,
            Start::RunwayReversed => 1,
            Start::Air { position_m, heading_rad } => {
                record.start = position_m.extend(heading_rad).to_array().map(F32::new);
                2
            }
        };
        record.ceiling_pushes_down = self.ceiling_pushes_down.into();
        (record.ring_points, record.knock_points) = (self.scoring.rings, self.scoring.knock);
        (record.fuel, record.time_limit_s) = (self.fuel.into(), self.time_limit_s.into());
        record.wind_mps = self.wind_mps.to_array().map(F32::new);
        let curves = [&self.scoring.time, &self.scoring.accuracy, &self.scoring.impact];
        for (index, curve) in curves.into_iter().enumerate() {
            for (slot, &(measure, points)) in record.curves[index].iter_mut().zip(curve) {
                *slot = [measure, points].map(F32::new);
                record.knot_counts[index] += 1;
            }
        }
        for (slot, ring) in record.rings.iter_mut().zip(&self.rings) {
            let (at, way) = (ring.centre_m, ring.facing);
            *slot = [at.x, at.y, at.z, way.x, way.y, way.z, ring.radius_m].map(F32::new);
            record.ring_count += 1;
        }
        zerocopy::transmute!(record)
    }
}

impl Record {
    fn read(&self) -> Option<Task> {
        let [x, y, z, heading_rad] = numbers(self.start)?;
        let [fuel, time_limit_s] = numbers([self.fuel, self.time_limit_s])?;
        let curve = |index: usize| {
            let knots = self.curves[index].get(..self.knot_counts[index].into())?;
            knots.iter().map(|&knot| numbers(knot).map(Into::into)).collect::<Option<Curve>>()
        };
        let ring = |&ring: &[F32; 7]| {
            let parts = numbers(ring)?;
            let (centre_m, facing) = (Vec3::from_slice(&parts), Vec3::from_slice(&parts[3..]));
            Some(Ring { centre_m, facing, radius_m: parts[6] })
        };
        Some(Task {
            title: text(&self.title)?,
            briefing: text(&self.briefing)?,
            island: text(&self.island)?,
            start: match self.start_kind {
                0 => Start::Runway,
                1 => Start::RunwayReversed,
                2 => Start::Air { position_m: Vec3::new(x, y, z), heading_rad },
                _ => return None,
            },
            fuel,
            wind_mps: numbers(self.wind_mps)?.into(),
            ceiling_pushes_down: self.ceiling_pushes_down != 0,
            time_limit_s,
            rings: self
                .rings
                .get(..self.ring_count.into())?
                .iter()
                .map(ring)
                .collect::<Option<_>>()?,
            scoring: Scoring {
                rings: self.ring_points,
                time: curve(0)?,
                accuracy: curve(1)?,
                impact: curve(2)?,
                knock: self.knock_points,
            },
        })
    }
}

fn text<const BYTES: usize>(padded: &[u8; BYTES]) -> Option<String<BYTES>> {
    let bytes = padded.split(|&byte| byte == 0).next()?;
    let printable = bytes.iter().all(|byte| (b' '..=b'~').contains(byte));
    printable.then(|| bytes.iter().copied().map(char::from).collect())
}

/// Refuses what would trap on the console. Only integer instructions see the bits until then.
fn numbers<const COUNT: usize>(stored: [F32; COUNT]) -> Option<[f32; COUNT]> {
    let normal = f32::MIN_POSITIVE.to_bits()..f32::INFINITY.to_bits();
    let safe = |number: &F32| {
        let magnitude = u32::from_be_bytes(number.to_bytes()) & (u32::MAX >> 1);
        magnitude == 0 || normal.contains(&magnitude)
    };
    stored.iter().all(safe).then(|| stored.map(F32::get))
}

#[cfg(test)]
mod tests {
    use core::mem::offset_of;

    use super::*;

    fn task() -> Task {
        let ring = Ring { centre_m: Vec3::new(1.0, 2.0, 3.0), facing: Vec3::X, radius_m: 25.0 };
        Task {
            title: "A title of the full size".try_into().unwrap(),
            briefing: "Fly.".try_into().unwrap(),
            island: "isle".try_into().unwrap(),
            start: Start::Air { position_m: Vec3::new(4.0, 5.0, 6.0), heading_rad: 0.5 },
            fuel: 0.75,
            wind_mps: Vec3::new(-1.0, 2.0, 0.0),
            ceiling_pushes_down: true,
            time_limit_s: 300.0,
            rings: [ring; MOST_RINGS].into(),
            scoring: Scoring {
                rings: 50,
                time: [(60.0, 20.0), (90.0, 0.0)].into(),
                accuracy: [(1.0, 30.0)].into(),
                impact: Curve::new(),
                knock: 5,
            },
        }
    }

    #[test]
    fn a_task_survives_baking() {
        assert_eq!(Task::parse(&task().to_bytes()), Ok(task()));
    }

    #[test]
    fn damage_is_refused() {
        assert!(Task::parse(&task().to_bytes()[..BAKED_BYTES - 1]).is_err());
        let damage: [(usize, &[u8]); 6] = [
            (offset_of!(Record, title), b"\n"),
            (offset_of!(Record, start_kind), &[3]),
            (offset_of!(Record, ring_count), &[31]),
            (offset_of!(Record, knot_counts), &[9]),
            (offset_of!(Record, fuel), &f32::NAN.to_be_bytes()),
            (offset_of!(Record, rings), &1e-40f32.to_be_bytes()),
        ];
        for (offset, junk) in damage {
            let mut bytes = task().to_bytes();
            bytes[offset..][..junk.len()].copy_from_slice(junk);
            assert_eq!(Task::parse(&bytes), Err(Damaged("task")), "at {offset}");
        }
    }
}
