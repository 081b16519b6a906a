//! Compiles the parts of libdragon that the game uses, unpatched, and generates their bindings.

use std::env;
use std::error::Error;
use std::path::PathBuf;

/// `docs/console.md` says why the others are left out.
const MODULES: [&str; 7] = ["audio", "controller", "display", "dma", "interrupt", "n64sys", "rdp"];

const TARGET_FLAGS: [&str; 7] = [
    "--target=mips64-unknown-elf",
    "-mabi=n32",
    "-march=mips3",
    "-mno-abicalls",
    "-fno-pic",
    "-G0",
    "-ffreestanding",
];

/// A section for each object lets the linker script align the RDP's command ring.
const CODE_FLAGS: [&str; 6] = [
    "-O2",
    "-ffunction-sections",
    "-fdata-sections",
    "-mfix4300",
    "-mllvm",
    "-disable-mips-delay-filler",
];

/// What libdragon exports without a public header.
const INTERNALS: &str = "void __MI_handler(void); extern void *__safe_buffer[3];";

fn main() -> Result<(), Box<dyn Error>> {
    let source = path_from_xtask("LIBDRAGON_SOURCE")?;
    let includes = [source.join("include"), PathBuf::from("libc")];
    println!("cargo::rerun-if-changed=libc");

    let mut build = cc::Build::new();
    build
        .compiler(path_from_xtask("LIBDRAGON_CLANG")?)
        .archiver(path_from_xtask("LIBDRAGON_AR")?)
        .no_default_flags(true)
        .inherit_rustflags(false)
        .warnings(false)
        .cargo_warnings(false)
        .includes(&includes)
        .files(MODULES.map(|module| source.join(format!("src/{module}.c"))));
    for flag in TARGET_FLAGS.iter().chain(&CODE_FLAGS) {
        build.flag(flag);
    }
    build.try_compile("dragon")?;

    bindgen::builder()
        .header_contents("bindings.h", &format!("#include <libdragon.h>\n{INTERNALS}"))
        .clang_args(TARGET_FLAGS)
        .clang_args(includes.iter().map(|folder| format!("-I{}", folder.display())))
        .allowlist_file(format!(r".*/({}|bindings)\.h", MODULES.join("|")))
        .prepend_enum_name(false)
        .generate_comments(false)
        .use_core()
        .generate()?
        .write_to_file(PathBuf::from(env::var("OUT_DIR")?).join("bindings.rs"))?;
    Ok(())
}

fn path_from_xtask(variable: &str) -> Result<PathBuf, String> {
    println!("cargo::rerun-if-env-changed={variable}");
    env::var_os(variable)
        .map(PathBuf::from)
        .ok_or_else(|| format!("{variable} is not set: build for the console with `make rom`"))
}
