//! The mixer as the world sees it: levels as shares, pitches in semitones, and places in metres.

use updraft_formats::sound::{Drone, Effect};
use updraft_math::{Magnitude, Vec3, min, to_integer};
use updraft_mixer::{Channel, FULL, Mixer, Placement, SEMITONE};
use updraft_protocol::audio::{BLOCK_FRAMES, RATE_HZ};
use updraft_world::pose::Pose;

/// A sound is half as loud at this distance. That carries far further than a real one does, so
/// that a gunner hears every shot land.
const HALF_LEVEL_M: f32 = 250.0;
/// Distance takes the treble, which a lower pitch stands in for.
const DULLING_PER_M: f32 = 1.0 / 400.0;
const MOST_DULLING: f32 = 4.0;
const SOUND_MPS: f32 = 343.0;
/// Any later, and a sound no longer seems to belong to what was seen.
const MOST_DELAY_S: f32 = 0.8;
/// The pan of something straight to the right. The far ear still hears a little.
const WIDEST_PAN: f32 = 105.0;

/// How loud, how high and where.
#[derive(Clone, Copy, Debug)]
pub struct Tone {
    level: f32,
    semitones: f32,
    pan: i8,
    delay_blocks: u8,
}

impl Tone {
    pub const PLAIN: Self = Self::new(1.0, 0.0);

    pub const fn new(level: f32, semitones: f32) -> Self {
        Self { level, semitones, pan: 0, delay_blocks: 0 }
    }

    pub const fn panned(self, pan: i8) -> Self {
        Self { pan, ..self }
    }

    /// As it reaches `ears` from `place_m`.
    #[inline(never)]
    pub fn at(self, place_m: Vec3, ears: &Pose) -> Self {
        let offset_m = place_m - ears.position_m;
        let distance_m = offset_m.magnitude();
        let delay_s = min(distance_m / SOUND_MPS, MOST_DELAY_S);
        Self {
            level: self.level * HALF_LEVEL_M / (HALF_LEVEL_M + distance_m),
            semitones: self.semitones - min(distance_m * DULLING_PER_M, MOST_DULLING),
            pan: to_integer(WIDEST_PAN * offset_m.dot(ears.rotation.x_axis) / (distance_m + 1.0)),
            delay_blocks: to_integer(delay_s * (RATE_HZ as f32 / BLOCK_FRAMES as f32)),
        }
    }

    #[inline(never)]
    fn placement(self) -> Placement {
        Placement {
            level: to_integer(self.level * FULL as f32),
            pitch: to_integer::<i16>(self.semitones * SEMITONE as f32).into(),
            pan: self.pan,
            delay_blocks: self.delay_blocks,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Desk<'a> {
    /// A bit for each drone that was held in the last step, and in this one.
    held: [u16; 2],
    /// How much the world echoes in this step, up to [`FULL`].
    cavern: i32,
    pub mixer: Mixer<'a>,
}

impl<'a> Desk<'a> {
    pub fn new(mixer: Mixer<'a>) -> Self {
        Self { held: [0; 2], cavern: 0, mixer }
    }

    pub fn play(&mut self, effect: Effect, tone: Tone) {
        self.mixer.play(effect, Channel::World, tone.placement());
    }

    /// Sounds a drone for this step. It dies away after the first step that does not.
    pub fn hold(&mut self, drone: Drone, tone: Tone) {
        self.held[1] |= 1 << drone as u16;
        self.mixer.steer(drone, tone.placement());
    }

    /// Both winds, which differ in pitch so that they do not fuse in the middle.
    pub fn hold_wind(&mut self, level: f32, semitones: f32) {
        self.hold(Drone::WindLeft, Tone::new(level, semitones - 1.0).panned(-90));
        self.hold(Drone::WindRight, Tone::new(level, semitones + 1.0).panned(90));
    }

    /// Has the world echo for this step, as in a cave, by a share from 0 to 1.
    pub fn resound(&mut self, share: f32) {
        self.cavern = to_integer(share * FULL as f32);
    }

    pub fn end_step(&mut self) {
        self.mixer.set_cavern(core::mem::take(&mut self.cavern));
        let [before, now] = self.held;
        self.held = [now, 0];
        if before & !now != 0 {
            for (_, drone) in Drone::NAMED {
                if now & 1 << drone as u16 == 0 {
                    self.mixer.release(drone);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use updraft_math::{attitude, vec3};

    use super::*;

    #[test]
    fn a_sound_is_placed_by_distance_and_direction() {
        let ears = Pose { position_m: vec3(50.0, 0.0, 0.0), rotation: attitude(1.0, 0.0, 0.0) };
        let heard = |right_m: f32, ahead_m: f32| {
            let place_m = ears.position_m + ears.rotation * vec3(right_m, ahead_m, 0.0);
            Tone::PLAIN.at(place_m, &ears).placement()
        };
        assert_eq!(heard(0.0, 0.0), Placement::PLAIN);
        assert!(heard(80.0, 0.0).pan > 100 && heard(-80.0, 0.0).pan < -100);
        let [near, far] = [heard(0.0, 100.0), heard(0.0, 1000.0)];
        assert_eq!([near.pan, far.pan], [0, 0]);
        assert!(far.level < near.level / 3 && far.pitch < near.pitch);
        assert_eq!([near.delay_blocks, far.delay_blocks], [50, 137]);
    }
}
