//! How ares is started for a script.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use miette::{IntoDiagnostic, Result};
use updraft_rumble::Port;
use updraft_setup::Ares;

use crate::session::{ROM_NAME, SPEAKER_NAME};
use crate::settings::{self, Settings};
use crate::{Drawing, Options};

/// Writes ares's settings to `home`, and gives the command that runs the ROM there.
pub fn command(ares: &Ares, home: &Path, options: &Options) -> Result<Command> {
    fs::write(home.join("settings.bml"), settings_for(options).to_bml()).into_diagnostic()?;
    let mut command = ares.command();
    let driver = match options.drawing {
        Drawing::Everything => ares.software_vulkan(),
        _ => Some(home.join("none")),
    };
    if let Some(driver) = driver {
        // Older Vulkan loaders know only the second name.
        command.env("VK_DRIVER_FILES", &driver).env("VK_ICD_FILENAMES", &driver);
    }
    // SDL then writes to a file in place of a device, if ares is set to use it.
    command.env("SDL_AUDIO_DRIVER", "disk");
    command.env("SDL_AUDIO_DISK_OUTPUT_FILE", home.join(SPEAKER_NAME));
    command.args((!options.menus).then_some("--kiosk"));
    settings::open(&mut command, &home.join("settings.bml"), &home.join(ROM_NAME));
    Ok(command)
}

/// Where ares looks for save memory of the kind that `save`'s extension names.
pub fn save_beside_rom(folder: &Path, save: &Path) -> PathBuf {
    let extension = save.extension().filter(|name| *name == "ram" || *name == "flash");
    folder.join(ROM_NAME).with_extension(extension.unwrap_or("eeprom".as_ref()))
}

fn settings_for(options: &Options) -> Settings {
    let mut settings = Settings::stock_console();
    Port::ALL.into_iter().for_each(|port| settings.bind(port));
    settings
        .set("Nintendo64", "ExpansionPak", options.expansion_pak)
        .set("Audio", "Driver", if options.speaker.is_some() { "SDL" } else { "None" })
        .set("Audio", "Blocking", options.speaker.is_some())
        .set("Input", "Driver", "Xlib")
        .set("Input", "Defocus", "Allow")
        .set("Boot", "Prefer", if options.pal { "PAL" } else { "NTSC-U" })
        .set("Video", "WindowWidth", 640)
        .set("Video", "WindowHeight", 480)
        .set("Video", "AdaptiveSizing", false)
        .set("General", "ShowStatusBar", false)
        .set("General", "HomebrewMode", options.homebrew_mode)
        // Its name after version 148.
        .set("Developer", "HomebrewMode", options.homebrew_mode);
    if options.drawing == Drawing::Nothing {
        settings.set("Video", "Driver", "None");
    }
    settings
}
