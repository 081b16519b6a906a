//! `make dist`: the archive that players download, and that of the source.

use miette::Result;
use updraft_release::{Linked, Release, checksum_line, source_archive};
use updraft_setup::{Need, Setup};

use crate::{rom, workspace};

/// Runs the command.
pub fn run() -> Result<()> {
    let toolchain = Setup::new(&[Need::Toolchain])?.toolchain()?;
    let [game, compat] = rom::game_and_compat(&toolchain)?;
    let release = Release {
        root: workspace::root(),
        rom: game.rom.bytes(),
        compat_rom: compat.rom.bytes(),
        title: rom::GAME_TITLE,
        linked: Linked {
            cargo_messages: &rom::game_messages(&toolchain)?,
            console_folder: &rom::console_folder(),
            sysroot: &toolchain.sysroot,
            rust_library: &toolchain.rust_library,
            libdragon: &toolchain.libdragon,
        },
    };
    for (name, archive) in [release.archive()?, source_archive(workspace::root())?] {
        let path = workspace::dist(&name);
        workspace::write(&path, &archive)?;
        print!("{}", checksum_line(&path.to_string_lossy(), &archive));
    }
    Ok(())
}
