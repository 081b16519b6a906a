//! How mupen64plus is started for a script, and how it prints the ROM's log.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

use miette::{IntoDiagnostic, Result};
use updraft_cartridge::Rom;
use updraft_protocol::log::FOLD_MARK;
use updraft_setup::Mupen;

use crate::session::ROM_NAME;

/// Starts each line that comes from the ROM.
const LOG_PREFIX: &str = "Core: IS64: ";
/// It reads this much, whatever the chip's size.
const SAVE_BYTES: usize = 2048;

/// How the two processors are emulated.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cores {
    /// The main one.
    pub cpu: Cpu,
    /// The vector processor.
    pub rsp: Rsp,
}

/// How the CPU is emulated, numbered as `--emumode` has it.
#[derive(Clone, Copy, Debug, Default)]
pub enum Cpu {
    /// The cached interpreter.
    Interpreter = 1,
    /// The dynamic recompiler, which players get unless they choose.
    #[default]
    Recompiler = 2,
}

/// How the RSP is emulated.
#[derive(Clone, Copy, Debug, Default)]
pub enum Rsp {
    /// It runs any microcode.
    #[default]
    LowLevel,
    /// It imitates the microcode of commercial games, and runs no other.
    HighLevel,
}

impl FromStr for Cpu {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "interpreter" => Ok(Self::Interpreter),
            "recompiler" => Ok(Self::Recompiler),
            _ => Err("a CPU core is `interpreter` or `recompiler`"),
        }
    }
}

impl FromStr for Rsp {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "low-level" => Ok(Self::LowLevel),
            "high-level" => Ok(Self::HighLevel),
            _ => Err("an RSP is `low-level` or `high-level`"),
        }
    }
}

/// The command that runs the ROM in `home`, in a window with one pixel for each that a television
/// shows, which leaves out the last three rows.
pub fn command(
    mupen: &Mupen,
    Cores { cpu, rsp }: Cores,
    home: &Path,
    expansion_pak: bool,
) -> Command {
    let rsp = match rsp {
        Rsp::LowLevel => "rsp-z64",
        Rsp::HighLevel => "rsp-hle",
    };
    let mut command = mupen.command();
    command.args(["--noosd", "--nospeedlimit", "--windowed", "--resolution", "320x237"]);
    command.args(["--audio", "dummy", "--input", "dummy", "--emumode", &(cpu as u8).to_string()]);
    command.arg("--gfx").arg(mupen.plug_in("video-z64")).arg("--rsp").arg(mupen.plug_in(rsp));
    let memory = if expansion_pak { "False" } else { "True" };
    command.args(["--set", &format!("Core[DisableExtraMem]={memory}")]);
    command.args(["--set", "Core[SaveSRAMPath]=."]);
    // Otherwise it opens the machine's camera, for the Game Boy's.
    command.args(["--set", "Core[GbCameraVideoCaptureBackend1]=dummy"]);
    command.env("SDL_VIDEODRIVER", "x11").current_dir(home).arg(home.join(ROM_NAME));
    command
}

/// Writes an erased EEPROM to the file that it prefers, if that exists, to one named by a hash.
pub fn blank_save(home: &Path, rom: &Rom) -> Result<PathBuf> {
    let title = rom.title().replace('/', "_");
    let path = home.join(format!("{title} (unknown rom).eep"));
    fs::write(&path, [0xFF; SAVE_BYTES]).into_diagnostic()?;
    Ok(path)
}

/// Its output, with the ROM's lines as the ROM meant them.
pub fn unfold(printed: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let mut unfinished = String::new();
    printed.filter_map(move |line| {
        let Some(text) = line.strip_prefix(LOG_PREFIX) else { return Some(line) };
        let folded = text.strip_suffix(char::from(FOLD_MARK));
        unfinished += folded.unwrap_or(text);
        folded.is_none().then(|| std::mem::take(&mut unfinished))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folded_line_is_joined_around_the_emulators_own() {
        let printed = ["Core: IS64: a=1 \\", "Video: hello", "Core: IS64: b=2", "Core: IS64: @end"];
        let lines: Vec<_> = unfold(printed.into_iter().map(String::from)).collect();
        assert_eq!(lines, ["Video: hello", "a=1 b=2", "@end"]);
    }
}
