//! A flight's controller readings, packed to about a byte a step, so that it can be flown again.

use heapless::Vec;
use updraft_craft::Controls;
use updraft_input::Stick;
use updraft_rumble::Pad;

/// Ten minutes of a stick that never lies still.
pub const TAPE_BYTES: usize = 36 * 1024;
/// How often the stick's options can change in one flight.
const MOST_STICKS: usize = 8;

/// A code below [`FIRST_RUN`] moves the stick by up to this on each axis.
const NUDGE: u8 = 7;
const NUDGES: u8 = 2 * NUDGE + 1;
/// From this code on, the reading is the same for one step, two steps and so on.
const FIRST_RUN: u8 = NUDGES * NUDGES;
/// The reading's four bytes follow this code.
const WHOLE: u8 = u8::MAX;

/// Writes a tape.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    bytes: usize,
    steps: u32,
    pad: Pad,
    /// The last code is a run.
    is_in_run: bool,
    is_full: bool,
    /// The stick as the last step left it, and so as playback will have it.
    left: Stick,
    /// The steps at which the player's stick is not as its earlier steps left it, after a menu.
    sticks: Vec<(u32, Stick), MOST_STICKS>,
}

impl Recorder {
    /// Keeps one step's reading, and gives what `stick` makes of it.
    pub fn record(&mut self, pad: Pad, stick: &mut Stick, tape: &mut [u8]) -> Controls {
        if !stick.answers_like(&self.left) {
            self.is_full |= self.sticks.push((self.steps, stick.clone())).is_err();
        }
        let controls = stick.controls(pad);
        self.left = stick.clone();
        self.is_full |= self.bytes + 1 + size_of_val(&pad.to_bytes()) > tape.len();
        if !self.is_full {
            self.write(pad, tape);
            (self.pad, self.steps) = (pad, self.steps + 1);
        }
        controls
    }

    fn write(&mut self, pad: Pad, tape: &mut [u8]) {
        let was_in_run = core::mem::replace(&mut self.is_in_run, pad == self.pad);
        if self.is_in_run && was_in_run && tape[self.bytes - 1] < WHOLE - 1 {
            tape[self.bytes - 1] += 1;
            return;
        }
        let nudge = |to: i8, from: i8| to.wrapping_sub(from).cast_unsigned().wrapping_add(NUDGE);
        let [x, y] = [nudge(pad.stick_x, self.pad.stick_x), nudge(pad.stick_y, self.pad.stick_y)];
        let [a, b, c, d] = pad.to_bytes();
        let code: &[u8] = if self.is_in_run {
            &[FIRST_RUN]
        } else if pad.buttons == self.pad.buttons && x < NUDGES && y < NUDGES {
            &[x * NUDGES + y]
        } else {
            &[WHOLE, a, b, c, d]
        };
        tape[self.bytes..][..code.len()].copy_from_slice(code);
        self.bytes += code.len();
    }
}

/// Reads a tape, from its start.
#[derive(Clone, Debug, Default)]
pub struct Playback {
    bytes: usize,
    steps: u32,
    pad: Pad,
    repeats: u8,
    stick: Stick,
}

impl Playback {
    /// The next step's controls, until the tape ends.
    pub fn next(&mut self, recorder: &Recorder, tape: &[u8]) -> Option<Controls> {
        if self.steps == recorder.steps {
            return None;
        }
        if let Some((_, stick)) = recorder.sticks.iter().find(|(step, _)| *step == self.steps) {
            self.stick = stick.clone();
        }
        self.steps += 1;
        match self.repeats.checked_sub(1) {
            Some(fewer) => self.repeats = fewer,
            None => self.read(tape)?,
        }
        Some(self.stick.controls(self.pad))
    }

    fn read(&mut self, tape: &[u8]) -> Option<()> {
        let (&code, rest) = tape.get(self.bytes..)?.split_first()?;
        let nudged = |from: i8, by: u8| from.wrapping_add(by.wrapping_sub(NUDGE).cast_signed());
        self.bytes += 1;
        match code {
            WHOLE => {
                (self.pad, self.bytes) = (Pad::from_bytes(*rest.first_chunk()?), self.bytes + 4)
            }
            FIRST_RUN.. => self.repeats = code - FIRST_RUN,
            _ => {
                self.pad.stick_x = nudged(self.pad.stick_x, code / NUDGES);
                self.pad.stick_y = nudged(self.pad.stick_y, code % NUDGES);
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use updraft_rumble::Buttons;

    use super::*;
    use updraft_input::Curve;

    /// Records so many steps and gives how many play back, checking each.
    fn played_back(
        steps: u32,
        mut change: impl FnMut(&mut fastrand::Rng, &mut Pad, &mut Stick),
    ) -> u32 {
        let (tape, mut recorder) = (&mut [0; TAPE_BYTES], Recorder::default());
        let mut source = |with: &mut dyn FnMut(Pad, &mut Stick) -> bool| {
            let (mut random, mut pad, mut stick) =
                (fastrand::Rng::with_seed(64), Pad::default(), Stick::default());
            (0..steps)
                .take_while(|_| {
                    change(&mut random, &mut pad, &mut stick);
                    with(pad, &mut stick)
                })
                .last()
                .map_or(0, |last| last + 1)
        };
        source(&mut |pad, stick| {
            recorder.record(pad, stick, tape);
            true
        });
        let mut playback = Playback::default();
        source(&mut |pad, stick| {
            let played = playback.next(&recorder, tape);
            played.inspect(|&played| assert_eq!(played, stick.controls(pad))).is_some()
        })
    }

    #[test]
    fn ten_minutes_of_a_restless_stick_play_back_exactly() {
        let restless = |random: &mut fastrand::Rng, pad: &mut Pad, _: &mut Stick| {
            pad.stick_x = pad.stick_x.wrapping_add(random.i8(-7..=7));
            pad.stick_y = pad.stick_y.wrapping_add(random.i8(-2..=2));
            pad.buttons
                .set(Buttons::A, pad.buttons.contains(Buttons::A) ^ (random.u16(..300) == 0));
        };
        assert_eq!(played_back(36_000, restless), 36_000);
    }

    #[test]
    fn long_holds_and_changed_options_play_back_exactly() {
        let keys = |random: &mut fastrand::Rng, pad: &mut Pad, stick: &mut Stick| match random
            .u16(..9000)
        {
            0 => (stick.curve, stick.invert_pitch) = (Curve::Digital, !stick.invert_pitch),
            1..100 => *pad = Pad::from_bytes(random.u32(..).to_be_bytes()),
            _ => {}
        };
        assert_eq!(played_back(30_000, keys), 30_000);
    }

    #[test]
    fn any_number_of_pauses_play_back_exactly() {
        let pausing = |random: &mut fastrand::Rng, pad: &mut Pad, stick: &mut Stick| {
            pad.stick_x = random.i8(-3..=3);
            if random.u8(..50) == 0 {
                stick.idle(*pad);
            }
        };
        assert_eq!(played_back(5000, pausing), 5000);
    }

    #[test]
    fn a_full_tape_plays_back_what_it_holds() {
        let noise = |random: &mut fastrand::Rng, pad: &mut Pad, _: &mut Stick| {
            *pad = Pad::from_bytes(random.u32(..).to_be_bytes());
        };
        assert_eq!(played_back(9000, noise) as usize, TAPE_BYTES / 5);
    }
}
