//! `cargo xtask wav`: a tune or an effect as a file.

use std::path::PathBuf;

use miette::{IntoDiagnostic, Result, miette};
use updraft_ares::Recording;
use updraft_baker::source::Source;
use updraft_formats::sound::{Drone, Effect, Tune};
use updraft_mixer::{Bank, Channel, Mixer, OCTAVE, Placement};
use updraft_protocol::audio::{BLOCK_FRAMES, Block, RATE_HZ};

use crate::workspace;

/// How long the echo takes to die away.
const TAIL_S: u32 = 1;
/// A looping tune goes on for this long past its seam.
const PAST_SEAM_S: u32 = 5;
/// A drone rises through an octave in this time.
const SWEEP_S: u32 = 4;

/// The options of `cargo xtask wav`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Tunes, effects or drones, such as title, ring or engine [default: all]
    names: Vec<String>,
    /// The folder to write NAME.wav in [default: dist/sound]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How much to write [default: all of it, and a little past a tune's loop point]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: Option<u32>,
}

#[derive(Clone, Copy)]
enum Sound {
    Tune(Tune),
    Effect(Effect),
    Drone(Drone),
}

/// Runs the command.
pub fn run(arguments: &Arguments) -> Result<()> {
    let mut known = Vec::from(Tune::NAMED.map(|(name, it)| (name, Sound::Tune(it))));
    known.extend(Effect::NAMED.map(|(name, it)| (name, Sound::Effect(it))));
    known.extend(Drone::NAMED.map(|(name, it)| (name, Sound::Drone(it))));
    let find = |wanted: &String| {
        known.iter().copied().find(|(name, _)| name == wanted).ok_or_else(|| {
            let names: Vec<_> = known.iter().map(|(name, _)| *name).collect();
            miette!(
                help = format!("there are {}", names.join(", ")),
                "no sound is called `{wanted}`"
            )
        })
    };
    let chosen: Vec<_> = arguments.names.iter().map(find).collect::<Result<_>>()?;

    let sources = workspace::root().join("assets/sound");
    let baked = updraft_baker::sound::bake_bank(|name| Source::read(sources.join(name)))?;
    let bank = Bank::parse(&baked.bank).into_diagnostic()?;
    let folder = arguments.out.clone().unwrap_or_else(|| workspace::dist("sound"));
    for &(name, sound) in if chosen.is_empty() { &known } else { &chosen } {
        let (recording, dropped_notes) = record(bank, &baked.scores, sound, arguments.seconds);
        let path = folder.join(name).with_extension("wav");
        workspace::write(&path, &recording.to_wav())?;
        let (seconds, peak) = (recording.seconds(), recording.peak());
        let path = path.display();
        println!("{path}: {seconds:.1} s, peak {peak:.2}, {dropped_notes} notes cut short");
    }
    Ok(())
}

/// The sound at full volume, and how many of its notes the mixer had no time for.
fn record(bank: Bank, mut scores: &[u8], sound: Sound, seconds: Option<u32>) -> (Recording, u32) {
    let blocks_in = |seconds: u32| (seconds * RATE_HZ) as usize / BLOCK_FRAMES;
    let mut mixer = Mixer::new(bank);
    let usual_blocks = match sound {
        Sound::Tune(tune) => {
            mixer.play_tune(Some(tune.into()));
            let [once, repeated] = bank.tune(tune).blocks();
            once + repeated + blocks_in(if repeated > 0 { PAST_SEAM_S } else { TAIL_S })
        }
        Sound::Effect(effect) => {
            mixer.play(effect, Channel::World, Placement::PLAIN);
            bank.effect(effect).blocks()[0] + blocks_in(TAIL_S)
        }
        Sound::Drone(_) => blocks_in(SWEEP_S),
    };
    let blocks = seconds.map_or(usual_blocks, blocks_in);
    let mut recording = Recording { rate_hz: RATE_HZ, frames: Vec::new() };
    let mut block = Block::SILENT;
    for index in 0..blocks {
        if let Sound::Drone(drone) = sound {
            let risen = i32::try_from(index * OCTAVE as usize / blocks).unwrap_or(0);
            mixer.steer(drone, Placement { pitch: risen - OCTAVE / 2, ..Placement::PLAIN });
        }
        mixer.read_ahead(&mut scores);
        mixer.mix(&mut block);
        recording.frames.extend(block.0);
    }
    (recording, mixer.dropped_notes())
}
