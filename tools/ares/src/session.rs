//! ares on a private display, under remote control.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, WrapErr, bail, ensure};
use tempfile::TempDir;
use updraft_cartridge::{Pak, Rom};
use updraft_setup::Ares;

use crate::child::{Owned, PATIENCE, POLL_INTERVAL};
use crate::display::Display;
use crate::settings::{self, Settings};
use crate::{Control, Picture, Recording, menu};

const ROM_NAME: &str = "game.z64";
const SPEAKER_NAME: &str = "speaker.raw";

/// How much is drawn. Emulated timing is the same for each, but real time is not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Drawing {
    /// The window stays blank.
    #[default]
    Nothing,
    /// The window shows what the CPU draws, such as a fault screen.
    CpuOnly,
    /// The RDP draws too, through Vulkan, which is several times slower.
    Everything,
}

/// How to run.
#[derive(Clone, Debug)]
pub struct Options {
    /// A 50 Hz console.
    pub pal: bool,
    /// What to draw.
    pub drawing: Drawing,
    /// Show the menu bar, which [`Session::swap_pak`] needs.
    pub menus: bool,
    /// Report misuse of the hardware, and obey the ROM's request to exit.
    pub homebrew_mode: bool,
    /// The save memory to start with, if the file exists.
    pub save: Option<PathBuf>,
    /// Where [`Session::finish`] leaves a WAV file of what ares sent to its sound device.
    pub speaker: Option<PathBuf>,
    /// Where to keep all that ares prints.
    pub log: PathBuf,
}

/// What [`Session::listen`] heard.
pub enum Heard {
    /// A line from the ROM's log or from ares itself.
    Line(String),
    /// Nothing yet.
    Silence,
    /// ares has ended, and every line has been heard.
    Exit(ExitStatus),
}

/// A running emulator. Dropping it ends its processes and removes its scratch folder.
pub struct Session {
    // Dropped in this order: ares before its display, and both before their folder.
    emulator: Owned,
    display: Display,
    scratch: TempDir,
    lines: Receiver<String>,
    save: Option<PathBuf>,
    speaker: Option<PathBuf>,
}

impl Session {
    /// Boots `rom`, and returns once ares has a window.
    pub fn start(ares: &Ares, rom: &Rom, options: &Options) -> Result<Self> {
        let scratch = tempfile::Builder::new().prefix("ares-").tempdir().into_diagnostic()?;
        let home = scratch.path();
        fs::write(home.join(ROM_NAME), rom.bytes()).into_diagnostic()?;
        fs::write(home.join("settings.bml"), headless(options).to_bml()).into_diagnostic()?;
        if let Some(save) = options.save.as_ref().filter(|save| save.exists()) {
            copy(save, &save_beside_rom(home, save))?;
        }
        let display = Display::start(home)?;

        let mut command = ares.command();
        command.env("DISPLAY", display.name()).env("HOME", home);
        // Nothing of the user's desktop is to be read, written or woken.
        for name in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"] {
            command.env(name, home);
        }
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env("NO_AT_BRIDGE", "1");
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

        let log = File::create(&options.log).into_diagnostic();
        let log = log.wrap_err_with(|| format!("cannot write {}", options.log.display()))?;
        let (output, stdout) = io::pipe().into_diagnostic()?;
        // Kept apart from the ROM's log, whose lines it could land in the middle of.
        let emulator = Owned::spawn(&command, stdout, log.try_clone().into_diagnostic()?)?;
        let lines = follow(output, log);
        let (save, speaker) = (options.save.clone(), options.speaker.clone());
        let mut session = Self { emulator, display, scratch, lines, save, speaker };
        session.await_window().wrap_err_with(|| format!("see {}", options.log.display()))?;
        Ok(session)
    }

    /// Waits up to `patience` for the next line.
    pub fn listen(&mut self, patience: Duration) -> Heard {
        match self.lines.recv_timeout(patience) {
            Ok(line) => Heard::Line(line),
            Err(RecvTimeoutError::Timeout) => Heard::Silence,
            Err(RecvTimeoutError::Disconnected) => {
                self.emulator.ended_within(patience).map_or(Heard::Silence, Heard::Exit)
            }
        }
    }

    /// Presses or releases a control's key.
    pub fn set_control(&self, control: Control, down: bool) -> Result<()> {
        self.display.set_key(control.key.keysym, down).into_diagnostic()
    }

    /// What the window shows, unless ares has closed it.
    pub fn screenshot(&self) -> Option<Picture> {
        self.display.photograph(self.display.window()?).ok()
    }

    /// Chooses Nintendo 64 > Controller Port 1 > Pak > `pak` from the menu bar.
    pub fn swap_pak(&self, pak: Pak) -> Result<()> {
        menu::choose_pak(&self.display, pak)
    }

    /// Ends ares, and writes the save and the sound. Its last lines can still be heard.
    pub fn finish(&mut self) -> Result<()> {
        self.quit()?;
        let Some(speaker) = &self.speaker else { return Ok(()) };
        let bytes = fs::read(self.scratch.path().join(SPEAKER_NAME)).into_diagnostic();
        Recording::from_speaker(&bytes.wrap_err("ares opened no sound device")?).save(speaker)
    }

    fn quit(&mut self) -> Result<()> {
        let Some(save) = &self.save else {
            self.emulator.stop();
            return Ok(());
        };
        // ares writes saves as it quits. The request fails if it is quitting already.
        let _ = self.display.window().map(|window| self.display.close(window));
        ensure!(self.emulator.ended_within(PATIENCE).is_some(), "ares did not quit to save");
        let written = save_beside_rom(self.scratch.path(), save);
        ensure!(
            written.exists(),
            help = "name the file .ram for SRAM, .flash for flash, or anything else for EEPROM",
            "the ROM's header asks for no save memory of the kind that {} holds",
            save.display()
        );
        copy(&written, save)
    }

    fn await_window(&mut self) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        while self.display.window().is_none() {
            match self.emulator.ended_within(POLL_INTERVAL) {
                Some(status) if status.success() => break,
                Some(status) => bail!("ares ended before it opened a window ({status})"),
                None => ensure!(Instant::now() < deadline, "ares opened no window"),
            }
        }
        Ok(())
    }
}

fn headless(options: &Options) -> Settings {
    let mut settings = Settings::stock_console();
    settings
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

/// Copies `output` to `log` and to the returned channel, line by line.
fn follow(output: impl Read + Send + 'static, mut log: File) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line).trim_end().to_owned();
            // A full disk must not hide lines from the judge, and the judge may have left.
            let _ = log.write_all(format!("{line}\n").as_bytes());
            let _ = sender.send(line);
        }
    });
    lines
}

/// Where ares looks for save memory of the kind that `save`'s extension names.
fn save_beside_rom(folder: &Path, save: &Path) -> PathBuf {
    let extension = save.extension().filter(|name| *name == "ram" || *name == "flash");
    folder.join(ROM_NAME).with_extension(extension.unwrap_or("eeprom".as_ref()))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    let copied = fs::read(from).and_then(|bytes| fs::write(to, bytes)).into_diagnostic();
    copied.wrap_err_with(|| format!("cannot copy {} to {}", from.display(), to.display()))
}
