//! Assembles the microcode, and leaves its listing in the build's output folder.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

#[path = "src/layout.rs"]
mod layout;

macro_rules! shared {
    ($($name:ident),*) => { [$((stringify!($name), layout::$name as i64)),*] };
}

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=microcode");
    #[rustfmt::skip]
    let constants = shared![
        WIDTH, HEIGHT, MESH_VERTICES, GROUND_VERTICES, MOST_TRIANGLES, GROUND_CELL_TEXELS,
        CARRIED_RESERVE_BYTES, SHADED_TRIANGLE, SET_PRIMITIVE_COLOUR, DEPTH, TEXTURED, UNSHADED,
        CULL_BACK, LIT, HAZED, MEAN_COLOUR, TRANSFORM_WORD, LIGHT_WORD, HAZE_WORD, DETAIL_WORD, MORPH_WORD,
        VIEWPORT_WORD, SETTING_WORDS
    ];
    let read = |name: &str| fs::read_to_string(Path::new("microcode").join(name)).ok();
    let program = match updraft_assembler::assemble("main.rsp", &constants, read) {
        Ok(program) => program,
        Err(error) => {
            eprintln!("microcode/{error}");
            return ExitCode::FAILURE;
        }
    };
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo names an output folder"));
    for (name, text) in [
        ("code.rs", format!("{:?}", program.code)),
        ("overlays.rs", format!("{:?}", program.overlays)),
        ("data.rs", format!("{:?}", program.data)),
        ("microcode.lst", program.listing),
    ] {
        fs::write(folder.join(name), text).expect("the output folder is writable");
    }
    ExitCode::SUCCESS
}
