//! Whatever `check` accepts can be baked and played.
//!
//! Files are made from a seed, with their numbers often at their limits. They grow a table at a time,
//! and keep each that the baker takes. `UPDRAFT_SEED` tries another seed.

mod courses;
mod dice;
mod islands;

use std::fs;
use std::path::Path;

use updraft_baker::island::Workshop;
use updraft_baker::pack::{self, Pack};
use updraft_baker::{Library, Sort};
use updraft_craft::Pilot;
use updraft_game::Hosted;
use updraft_input::Input;
use updraft_rumble::{Buttons, Pad};
use updraft_soak::Rehearsal;

use self::dice::Dice;

const TASKS: usize = 24;
const LEVELS: usize = 8;
const STEPS: u32 = 900;

#[test]
fn generated_files_are_baked_and_play_with_nothing_amiss() {
    let seed = std::env::var("UPDRAFT_SEED").map_or(16, |seed| seed.parse().unwrap());
    let dice = &mut Dice::new(seed);
    // It is left there, for looking into a failure.
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("accepted-{seed}"));
    fs::create_dir_all(&folder).unwrap();
    let root = Path::new("../..");
    let workshop = Workshop::of_project(root);
    let mut library =
        Library::of_pack(Pack::parse(&pack::bake(root).unwrap()).unwrap(), workshop.clone());

    let recipe = folder.join("Île  à l'essai.toml");
    islands::write(dice, &recipe, &workshop);
    let island = library.add(&recipe).unwrap().name;
    library = Library::of_pack(library.bake().unwrap(), workshop);
    let names: Vec<_> = (0..TASKS + LEVELS).map(|number| format!("{number:é>17}")).collect();
    let mut paths = Vec::new();
    for (number, name) in names.iter().enumerate() {
        let own = number % 2 == 0;
        let island = if own { island.clone() } else { dice.pick(&library.all(Sort::Island)).name };
        let write = if number < TASKS { courses::task } else { courses::level };
        let path = folder.join(format!("{name}.toml"));
        fs::write(&path, write(dice, &island, &library)).unwrap();
        paths.push(path);
    }
    library.add_all(&paths).into_iter().for_each(|added| drop(added.unwrap()));

    let pack = library.bake().unwrap().finish().unwrap();
    for (name, path) in names.iter().zip(&paths) {
        if let Err(finding) = play(&pack, name, dice) {
            panic!("{}: {finding:?}", path.display());
        }
    }
}

/// The briefing, and then the autopilot and a random hand in turns.
fn play(pack: &[u8], name: &str, dice: &mut Dice) -> miette::Result<()> {
    let mut hosted = Box::new(Hosted::new(pack, Default::default()).unwrap());
    let (entry, mut rehearsal) = (hosted.entry(name).unwrap(), Rehearsal::new(pack)?);
    hosted.brief(entry);
    let mut held = None;
    for step in 0..STEPS {
        if step == 60 {
            hosted.start(entry, dice.pick(&Pilot::ALL));
        } else if step > 60 && step % 40 == 0 {
            let pad = Pad::from_bytes(dice.random.u32(..).to_be_bytes());
            held =
                dice.random.bool().then_some(Pad { buttons: pad.buttons - Buttons::START, ..pad });
        }
        let pad = held.unwrap_or_else(|| hosted.autopilot_pad());
        hosted.step(&Input::scripted(Some(pad)));
        rehearsal.follow(&hosted);
    }
    rehearsal.verdict()
}
