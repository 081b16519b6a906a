//! The command line.

use std::num::NonZero;
use std::path::PathBuf;

use updraft_ares::{Cpu, Rsp};
use updraft_cartridge::Pak;

const DEFAULT_DEADLINE_S: u32 = 300;

/// The options of `run`.
#[derive(clap::Args, Default)]
#[command(
    after_help = "The grammar is in docs/testing/n64kit.md. Exit status: 0 passed, 1 failed, \
    2 unusable script or file, 3 timed out, 4 broken set-up, 130 interrupted."
)]
pub struct Arguments {
    /// Text files of inputs, waits, pictures and expectations, each played on a fresh console
    #[arg(required = true, value_name = "SCRIPT")]
    pub(crate) scripts: Vec<PathBuf>,
    /// The ROM to run: a .z64, .v64 or .n64 file [default: the project's, built afresh]
    #[arg(long, value_name = "FILE")]
    pub(crate) rom: Option<PathBuf>,
    /// What runs it. mupen64plus takes no keys
    #[arg(long, value_enum, default_value_t)]
    pub(crate) emulator: EmulatorName,
    /// mupen64plus's CPU core [default: recompiler]
    #[arg(long, value_name = "interpreter|recompiler")]
    pub(crate) cpu: Option<Cpu>,
    /// mupen64plus's RSP [default: low-level]
    #[arg(long, value_name = "low-level|high-level")]
    pub(crate) rsp: Option<Rsp>,
    /// Emulate a 50 Hz console
    #[arg(long)]
    pub(crate) pal: bool,
    /// Give the console 8 MiB of memory, in place of 4
    #[arg(long)]
    pub(crate) expansion_pak: bool,
    /// What is in the first controller [default: what the ROM's header asks for]
    #[arg(long, value_name = "rumble|controller|none")]
    pub(crate) pak: Option<Pak>,
    /// What is in each of the other three [default: what the ROM's header asks for]
    #[arg(long, value_name = "rumble|controller|none")]
    pub(crate) other_paks: Option<Pak>,
    /// Save memory: loaded if the file exists, and written back if the run passes
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// Where the log and the pictures go; several scripts each get a folder in it [default: target/runs/ and the script's name]
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,
    /// How much real time the emulator may take
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_DEADLINE_S)]
    pub(crate) deadline: u32,
    /// Do not take a line with this text for misused hardware or a crash. May be repeated
    #[arg(long, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new(), allow_hyphen_values = true)]
    pub(crate) allow: Vec<String>,
    /// Also leave animation.webp, a film of the run
    #[arg(long)]
    pub(crate) animation: bool,
    /// How many scripts run at once [default: one for each core]
    #[arg(long, value_name = "COUNT")]
    pub(crate) jobs: Option<NonZero<usize>>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub(crate) junit: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

/// What runs a ROM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum EmulatorName {
    /// The accurate one
    #[default]
    Ares,
    /// The one that most others descend from
    Mupen64plus,
}

impl Arguments {
    /// One script, with every default but its folder.
    pub fn plain(script: PathBuf, out: PathBuf) -> Self {
        let (scripts, out) = (vec![script], Some(out));
        Self { scripts, out, deadline: DEFAULT_DEADLINE_S, ..Self::default() }
    }
}
