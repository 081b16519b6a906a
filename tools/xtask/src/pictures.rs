//! `cargo xtask pictures`: takes the pictures that the README, the manual and the ROM carry.

use std::process::Command;

use updraft_runner::Failure;
use updraft_setup::{Need, Setup, process};

use crate::run;
use crate::workspace;

/// In the animation's script, a line that stands for a second of film.
const FILM_LINE: &str = "# film a second";
const FRAMES_PER_S: usize = 20;
const STEPS_PER_FRAME: usize = 60 / FRAMES_PER_S;
/// Out of 100. It keeps the animation to about 2 MB.
const QUALITY: &str = "70";

/// Runs the command.
pub fn run() -> Result<(), Failure> {
    Setup::new(&[Need::Toolchain, Need::Emulator, Need::VirtualDisplay, Need::Animator])?;
    stills()?;
    animation()
}

fn stills() -> Result<(), Failure> {
    let (sources, out) = (workspace::root().join("assets/release"), workspace::target("stills"));
    let script = sources.join("screenshots.txt");
    run::for_pictures(&script, out.clone())?;
    let text = workspace::read(&script)?;
    for name in String::from_utf8_lossy(&text).lines().filter_map(|it| it.strip_prefix("picture "))
    {
        let file = format!("{name}.png");
        workspace::write(&sources.join(&file), &workspace::read(&out.join(&file))?)?;
    }
    Ok(())
}

fn animation() -> Result<(), Failure> {
    let (folder, out) = (workspace::root().join("docs/pictures"), workspace::target("animation"));
    let outline = workspace::read(&folder.join("flight.txt"))?;
    let (script, frames) = with_film(&String::from_utf8_lossy(&outline));
    workspace::write(&out.join("script.txt"), script.as_bytes())?;
    run::for_pictures(out.join("script.txt"), out.clone())?;

    let frame_ms = (1000 / FRAMES_PER_S).to_string();
    let mut img2webp = Command::new("img2webp");
    img2webp.args(["-lossy", "-q", QUALITY, "-d", &frame_ms]);
    img2webp.args((0..frames).map(|frame| out.join(format!("frame-{frame}.png"))));
    Ok(process::run(img2webp.arg("-o").arg(folder.join("flight.webp")))?)
}

/// The script with its film written out, and how many frames that takes.
fn with_film(outline: &str) -> (String, usize) {
    let (mut script, mut frames) = (String::new(), 0);
    for line in outline.lines() {
        script += &format!("{line}\n");
        for _ in 0..if line == FILM_LINE { FRAMES_PER_S } else { 0 } {
            script += &format!("autopilot for {STEPS_PER_FRAME} steps\npicture frame-{frames}\n");
            frames += 1;
        }
    }
    (script, frames)
}
