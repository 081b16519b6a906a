//! `preview`: a sheet of pictures of a course or an island, taken in the emulator.

mod sheet;
mod shots;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use updraft_baker::cannon::Playable;
use updraft_baker::source::Source;
use updraft_baker::task::terrain_of;
use updraft_baker::{Id, Library, Sort};
use updraft_cartridge::Rom;
use updraft_formats::pack::Kind;
use updraft_formats::task::{Class, MOST_TITLE_BYTES, Motion, Start, Target, TargetKind, Task};
use updraft_runner::{Emulator, Extras, Run};
use updraft_script::Script;
use updraft_setup::{Need, Setup};

use self::shots::Shot;
use crate::say;

/// What the preview's own ROM calls the course, and the task that the free camera looks at.
const COURSE: &str = "preview-course";
const SCENE: &str = "preview-scene";
/// Generous, since the emulator may have to draw on a busy CPU.
const TIME_FOR_A_PICTURE: Duration = Duration::from_secs(30);

/// The options of `preview`.
#[derive(clap::Args)]
pub struct Arguments {
    /// A task, a cannon level or an island
    file: PathBuf,
    /// The PNG file to write [default: NAME-preview.png, in this folder]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

/// Runs the command on `rom`, whose contents `library` is.
pub fn run(arguments: &Arguments, rom: &Rom, mut library: Library) -> Result<()> {
    let id = library.add(&arguments.file)?;
    let out = arguments.out.clone().unwrap_or_else(|| format!("{}-preview.png", id.name).into());
    ensure!(
        out.extension().is_some_and(|it| it.eq_ignore_ascii_case("png")),
        "--out must end in .png, and {} does not",
        out.display()
    );
    // Only this file is shown, so no other course can be in its way.
    let Staging { course, scene, shots } = stage(&library, &id, &arguments.file)?;
    let mut pack = library.islands_only(&scene.island)?;
    for (kind, name, bytes) in course {
        pack.put(kind, &name, bytes);
    }
    pack.put(Kind::Task, SCENE, scene.to_bytes().into());

    let scratch = tempfile::tempdir().into_diagnostic()?;
    photograph(&rom.with_pack(&pack.finish()?)?, &shots, scratch.path())?;
    let pictures = (0..).zip(&shots).map(|(number, shot)| {
        (scratch.path().join(format!("{number}.png")), shot.caption.as_str())
    });
    sheet::write(&pictures.collect::<Vec<_>>(), &out)?;
    say(format_args!("{} ({} pictures)", out.display(), shots.len()))
}

/// What the emulator is given, and what it is to show.
struct Staging {
    /// The entries that [`COURSE`] needs.
    course: Vec<(Kind, String, Vec<u8>)>,
    scene: Task,
    shots: Vec<Shot>,
}

fn stage(library: &Library, id: &Id, path: &Path) -> Result<Staging> {
    let roaming = |title: &str, island: &str| Task {
        title: title[..title.floor_char_boundary(MOST_TITLE_BYTES)].try_into().unwrap_or_default(),
        island: island.try_into().unwrap_or_default(),
        class: Class::Free,
        ..Task::default()
    };
    let entry = |name: &str, task: &Task| (Kind::Task, name.to_owned(), task.to_bytes().into());
    Ok(match id.sort {
        Sort::Task => {
            let flyable = library.task(id)?;
            let mut task = flyable.task.clone();
            if task.is_scored() {
                task.class = Class::Own;
            }
            let shots = shots::of_task(&task, &flyable.terrain()?);
            // In a listed order, only the next few rings are drawn.
            let scene = Task { rings_in_any_order: true, ..task.clone() };
            Staging { course: vec![entry(COURSE, &task)], scene, shots }
        }
        Sort::Level => {
            let playable = Playable::read(&Source::read(path)?, library)?;
            let level = &playable.level;
            let mut course = vec![(Kind::Cannon, COURSE.to_owned(), level.to_bytes().into())];
            course.extend(playable.task.iter().map(|task| entry(&level.task, task)));
            let shots = shots::of_level(level, &playable.terrain()?);
            // Only a task has a map, so one stands in, with the same start and targets.
            let mut scene = roaming(&level.title, &level.island);
            scene.briefing = level.briefing.clone();
            scene.start = Start::Ground { place_m: level.guns_m[0].truncate(), heading_rad: 0.0 };
            let others_m = level.guns_m[1..].iter().copied();
            scene.targets.extend(
                level.targets.iter().map(|it| it.track.at(0.0)).chain(others_m).map(|home_m| {
                    Target {
                        kind: TargetKind::Board,
                        home_m,
                        radius_m: 10.0,
                        motion: Motion::Still,
                    }
                }),
            );
            Staging { course, scene, shots }
        }
        Sort::Island => {
            let (ground, sights) = (library.ground(id)?, library.workshop.sights(path)?);
            let scene = roaming(&id.name, &id.name);
            let shots = shots::of_island(&sights, &terrain_of(&ground)?);
            Staging { course: vec![entry(COURSE, &scene)], scene, shots }
        }
    })
}

/// Leaves a numbered picture for each shot in `out`.
fn photograph(rom: &Rom, shots: &[Shot], out: &Path) -> Result<()> {
    let mut text = String::from("fast\n");
    for (number, shot) in shots.iter().enumerate() {
        let _ = writeln!(text, "{}\npicture {number}", shot.commands);
    }
    let ares = Setup::new(&[Need::Emulator, Need::VirtualDisplay])?.emulator()?;
    eprintln!("Taking {} pictures in ares", shots.len());
    let run = Run {
        script: &Script::parse(Path::new("preview"), text)?,
        rom,
        emulator: Emulator::Ares(&ares),
        pal: false,
        pak: None,
        save: None,
        out,
        deadline: TIME_FOR_A_PICTURE * u32::try_from(shots.len()).into_diagnostic()?,
        silence: None,
        extras: Extras::default(),
    };
    run.execute().map(drop).map_err(|failure| failure.report).wrap_err("cannot take the pictures")
}
