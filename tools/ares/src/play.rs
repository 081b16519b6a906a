//! ares in a window, for a player.

use std::fs;
use std::path::Path;

use miette::{IntoDiagnostic, Result, WrapErr};
use updraft_setup::{Ares, process};

use crate::controls::KEYBOARD_HELP;
use crate::gamepad::Gamepad;
use crate::settings::{self, PAD_SECTION, Settings};

/// Opens `rom` and waits for the player to close it. Saves and ares's settings live in `folder`;
/// the settings are written once, so that what the player changes in ares stays changed.
pub fn play(ares: &Ares, rom: &Path, folder: &Path) -> Result<()> {
    let settings_file = folder.join("ares.bml");
    let read_settings = || {
        if !settings_file.exists() {
            fs::create_dir_all(folder)?;
            fs::write(&settings_file, first_settings(folder).to_bml())?;
        }
        fs::read_to_string(&settings_file)
    };
    let bml = read_settings()
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot use {}", settings_file.display()))?;

    let mut command = ares.command();
    // ares remembers one failure to open a sound device for good, and sound is what paces it.
    if settings::value(&bml, "Audio", "Driver") == "None" {
        command.args(["--setting", "Audio/Driver=SDL"]);
    }
    println!("Keyboard:\n{KEYBOARD_HELP}");
    match Gamepad::find() {
        Some(gamepad) => {
            println!("Gamepad: {}", gamepad.name);
            // SDL's own USB drivers would name and number it differently.
            command.env("SDL_JOYSTICK_HIDAPI", "0");
            for (name, binding) in gamepad.bindings() {
                let bindings = with_binding(settings::value(&bml, PAD_SECTION, name), &binding);
                command.arg("--setting").arg(format!("{PAD_SECTION}/{name}={bindings}"));
            }
        }
        None => println!("No gamepad found. Plug one in first, or bind it in Settings > Input."),
    }
    println!("Saves and settings: {}", folder.display());
    settings::open(&mut command, &settings_file, rom);
    process::run(&mut command)
}

fn first_settings(folder: &Path) -> Settings {
    let mut settings = Settings::stock_console();
    settings
        .set("Audio", "Driver", "SDL")
        .set("Input", "Driver", "SDL")
        .set("Video", "WindowWidth", 960)
        .set("Video", "WindowHeight", 720)
        .set("Paths", "Saves", format!("{}/", folder.display()));
    settings
}

/// Adds `binding` to a control's list, unless the player has bound a gamepad to it.
fn with_binding(existing: &str, binding: &str) -> String {
    let mut bindings: Vec<_> = existing.split(';').filter(|old| !old.is_empty()).collect();
    if bindings.iter().all(|old| old.starts_with("0x1/")) {
        bindings.push(binding);
    }
    bindings.join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gamepad_joins_the_keyboard_but_never_overrules_the_player() {
        assert_eq!(with_binding("0x1/0/58;;", "pad/0/3/0"), "0x1/0/58;pad/0/3/0");
        assert_eq!(with_binding("", "pad/0/3/0"), "pad/0/3/0");
        assert_eq!(with_binding("0x1/0/58;pad/0/3/1;", "pad/0/3/0"), "0x1/0/58;pad/0/3/1");
    }
}
