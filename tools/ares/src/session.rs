//! An emulator on a private display, under remote control.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, WrapErr, bail, ensure};
use tempfile::{NamedTempFile, TempDir};
use updraft_cartridge::{Pak, Rom};
use updraft_rumble::Port;
use updraft_setup::{Ares, Mupen};

use crate::child::{Owned, PATIENCE, POLL_INTERVAL};
use crate::display::Display;
use crate::{Control, Picture, Recording, headless, menu, mupen};

pub const ROM_NAME: &str = "game.z64";
pub const SPEAKER_NAME: &str = "speaker.raw";
/// How many times the screen is drawn on as the window opens.
const OPENING_PICTURES: u64 = 4;
/// With so few lines waiting, mupen64plus soon stands still unless it is listened to.
const MUPEN_LINES_AHEAD: usize = 8;
/// ares keeps its own time, whatever the host is doing.
const ARES_LINES_AHEAD: usize = 1 << 16;

/// What runs the ROM.
#[derive(Clone, Copy, Debug)]
pub enum Emulator<'a> {
    /// The accurate one.
    Ares(&'a Ares),
    /// The one that most others descend from. It takes no keys and records no sound.
    Mupen(&'a Mupen, mupen::Cores),
}

impl Emulator<'_> {
    /// Whether it is mupen64plus.
    pub fn is_mupen(self) -> bool {
        matches!(self, Self::Mupen(..))
    }
}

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
    /// 8 MiB of memory, in place of 4.
    pub expansion_pak: bool,
    /// Keep the count for [`Session::fields`], which needs more than [`Drawing::Nothing`].
    pub counts_fields: bool,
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
    /// Where to keep all that the emulator prints.
    pub log: PathBuf,
}

/// What [`Session::listen`] heard.
pub enum Heard {
    /// A line from the ROM's log or from the emulator itself.
    Line(String),
    /// Nothing yet.
    Silence,
    /// The emulator has ended, and every line has been heard.
    Exit(ExitStatus),
}

/// A running emulator. Dropping it ends its processes and removes its scratch folder.
pub struct Session {
    // Dropped in this order: the emulator before its display, and both before their folder.
    emulator: Owned,
    display: Display,
    scratch: TempDir,
    lines: Receiver<String>,
    /// The emulator's own save file, and the caller's.
    save: Option<[PathBuf; 2]>,
    speaker: Option<PathBuf>,
}

impl Session {
    /// Boots `rom`, and returns once the emulator has a window.
    pub fn start(emulator: Emulator, rom: &Rom, options: &Options) -> Result<Self> {
        let scratch = tempfile::Builder::new().prefix("emulator-").tempdir().into_diagnostic()?;
        let home = scratch.path();
        fs::write(home.join(ROM_NAME), rom.bytes()).into_diagnostic()?;
        let mut command = match emulator {
            Emulator::Ares(ares) => headless::command(ares, home, options)?,
            Emulator::Mupen(mupen, cores) => {
                mupen::command(mupen, cores, home, options.expansion_pak)
            }
        };
        let save = options.save.as_ref().map(|save| lend_save(emulator, rom, home, save));
        let save = save.transpose()?;
        let display = Display::start(home)?;
        if options.counts_fields {
            display.count_pictures().into_diagnostic()?;
        }

        command.env("DISPLAY", display.name()).env("HOME", home);
        // Nothing of the user's desktop is to be read, written or woken.
        for name in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"] {
            command.env(name, home);
        }
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env("NO_AT_BRIDGE", "1");

        let log = File::create(&options.log).into_diagnostic();
        let log = log.wrap_err_with(|| format!("cannot write {}", options.log.display()))?;
        let (output, stdout) = io::pipe().into_diagnostic()?;
        // Kept apart from the ROM's log, whose lines it could land in the middle of.
        let process = Owned::spawn(&command, stdout, log.try_clone().into_diagnostic()?)?;
        let printed = BufReader::new(output).split(b'\n').map_while(Result::ok);
        let printed = printed.map(|line| String::from_utf8_lossy(&line).into_owned());
        let lines = match emulator {
            Emulator::Ares(_) => follow(printed, log, ARES_LINES_AHEAD),
            Emulator::Mupen(..) => follow(mupen::unfold(printed), log, MUPEN_LINES_AHEAD),
        };
        let speaker = options.speaker.clone();
        let mut session = Self { emulator: process, display, scratch, lines, save, speaker };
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
    pub fn set_control(&self, port: Port, control: Control, down: bool) -> Result<()> {
        self.display.set_key(control.key_on(port).keysym, down).into_diagnostic()
    }

    /// How many video fields ares has shown. It waits for each to reach its window, and shows none
    /// while the ROM has the picture off. The count may be one or two out, since it is of all that
    /// is drawn there.
    pub fn fields(&mut self) -> u64 {
        self.display.pictures().saturating_sub(OPENING_PICTURES)
    }

    /// What the window shows, unless the emulator has closed it.
    pub fn screenshot(&self) -> Option<Picture> {
        self.display.photograph(self.display.window()?).ok()
    }

    /// Chooses Nintendo 64 > Controller Port 1 > Pak > `pak` from the menu bar.
    pub fn swap_pak(&self, pak: Pak) -> Result<()> {
        menu::choose_pak(&self.display, pak)
    }

    /// Ends the emulator, and writes the save and the sound. Its last lines can still be heard.
    pub fn finish(&mut self) -> Result<()> {
        self.quit()?;
        let Some(speaker) = &self.speaker else { return Ok(()) };
        let bytes = fs::read(self.scratch.path().join(SPEAKER_NAME)).into_diagnostic();
        Recording::from_speaker(&bytes.wrap_err("ares opened no sound device")?).save(speaker)
    }

    fn quit(&mut self) -> Result<()> {
        let Some([written, save]) = &self.save else {
            self.emulator.stop();
            return Ok(());
        };
        // ares writes saves as it quits. The request fails if it is quitting already.
        let _ = self.display.window().map(|window| self.display.close(window));
        ensure!(
            self.emulator.ended_within(PATIENCE).is_some(),
            "the emulator did not quit to save"
        );
        ensure!(
            written.exists(),
            help = "name the file .ram for SRAM, .flash for flash, or anything else for EEPROM",
            "the ROM's header asks for no save memory of the kind that {} holds",
            save.display()
        );
        keep_save(written, save)
    }

    fn await_window(&mut self) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        while self.display.window().is_none() {
            match self.emulator.ended_within(POLL_INTERVAL) {
                Some(status) if status.success() => break,
                Some(status) => bail!("the emulator ended before it opened a window ({status})"),
                None => ensure!(Instant::now() < deadline, "the emulator opened no window"),
            }
        }
        Ok(())
    }
}

/// Puts `save` where the emulator looks for it, and gives that place and then `save`.
fn lend_save(emulator: Emulator, rom: &Rom, home: &Path, save: &Path) -> Result<[PathBuf; 2]> {
    let place = match emulator {
        Emulator::Ares(_) => headless::save_beside_rom(home, save),
        Emulator::Mupen(..) => mupen::blank_save(home, rom)?,
    };
    if save.exists() {
        copy(save, &place)?;
    }
    Ok([place, save.into()])
}

/// Copies `printed` to `log` and to the returned channel, at most `ahead` lines before they are heard.
fn follow(
    printed: impl Iterator<Item = String> + Send + 'static,
    mut log: File,
    ahead: usize,
) -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(ahead);
    thread::spawn(move || {
        for line in printed {
            let line = line.trim_end().to_owned();
            // A full disk must not hide lines from the judge, and the judge may have left.
            let _ = log.write_all(format!("{line}\n").as_bytes());
            let _ = sender.send(line);
        }
    });
    lines
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    let copied = fs::read(from).and_then(|bytes| fs::write(to, bytes)).into_diagnostic();
    copied.wrap_err_with(|| format!("cannot copy {} to {}", from.display(), to.display()))
}

/// Puts what the emulator wrote at the start of `save`, in one step. A longer file keeps the rest,
/// which in RetroArch's holds the other kinds of save memory.
fn keep_save(written: &Path, save: &Path) -> Result<()> {
    let keep = || {
        let mut bytes = fs::read(written)?;
        if !save.exists() {
            return fs::write(save, bytes);
        }
        let save = save.canonicalize()?;
        bytes.extend(fs::read(&save)?.into_iter().skip(bytes.len()));
        let mut next = NamedTempFile::new_in(save.parent().unwrap_or(&save))?;
        next.write_all(&bytes)?;
        next.as_file().set_permissions(save.metadata()?.permissions())?;
        next.persist(save)?;
        Ok(())
    };
    keep().into_diagnostic().wrap_err_with(|| format!("cannot write {}", save.display()))
}
