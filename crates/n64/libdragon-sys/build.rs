//! Compiles the parts of libdragon that the game uses, and generates their bindings.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// `docs/rust/console.md` says why the others are left out.
const MODULES: [&str; 7] = ["audio", "controller", "display", "dma", "interrupt", "n64sys", "rdp"];

/// The one patch: a module, some text in it, and what replaces that. The hardware drops the top
/// bits of an address in RAM and emulators do not, so every device is given a physical one.
#[rustfmt::skip]
const PATCH: [(&str, &str, &str); 8] = [
    ("audio", "address = UncachedAddr(", "address = (void *)PHYSICAL("),
    ("controller", "DRAM_addr = inblock_temp", "DRAM_addr = (void *)PHYSICAL(inblock_temp)"),
    ("controller", "DRAM_addr = outblock_temp", "DRAM_addr = (void *)PHYSICAL(outblock_temp)"),
    ("display", "[i] = registers[i]", "[i] = i == 1 ? PHYSICAL(registers[1]) : registers[i]"),
    ("display", "[1] = (uint32_t)dram_val", "[1] = PHYSICAL(dram_val)"),
    ("dma", "ram_address = ram_address", "ram_address = (void *)PHYSICAL(ram_address)"),
    ("rdp", "((uint32_t)rdp_ringbuffer | 0xA0000000) + rdp_start", "PHYSICAL((char *)rdp_ringbuffer + rdp_start)"),
    ("rdp", "((uint32_t)rdp_ringbuffer | 0xA0000000) + rdp_end", "PHYSICAL((char *)rdp_ringbuffer + rdp_end)"),
];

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
/// With a frame pointer the stack pointer is idle, and a recompiler leaves it stale for interrupts.
const CODE_FLAGS: [&str; 7] = [
    "-O2",
    "-fomit-frame-pointer",
    "-ffunction-sections",
    "-fdata-sections",
    "-mfix4300",
    "-mllvm",
    "-disable-mips-delay-filler",
];

/// What libdragon exports without a public header.
const INTERNALS: &str = "void __MI_handler(void); extern void *__safe_buffer[3];";

fn main() -> Result<(), Box<dyn Error>> {
    let source = path_from_builder("LIBDRAGON_SOURCE")?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let includes = [source.join("include"), PathBuf::from("libc")];
    println!("cargo::rerun-if-changed=libc");

    let mut build = cc::Build::new();
    build
        .compiler(path_from_builder("LIBDRAGON_CLANG")?)
        .archiver(path_from_builder("LIBDRAGON_AR")?)
        .no_default_flags(true)
        .inherit_rustflags(false)
        .warnings(false)
        .cargo_warnings(false)
        .define("PHYSICAL(address)", "((uint32_t)(address) & 0xFFFFFF)")
        .includes(&includes);
    for module in MODULES {
        build.file(patch(module, &source, &out)?);
    }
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
        .write_to_file(out.join("bindings.rs"))?;
    Ok(())
}

/// Writes a copy of a module with its part of [`PATCH`], and gives the copy's path.
fn patch(module: &str, source: &Path, out: &Path) -> Result<PathBuf, Box<dyn Error>> {
    let name = format!("{module}.c");
    let mut text = fs::read_to_string(source.join("src").join(&name))?;
    for (_, old, new) in PATCH.into_iter().filter(|&(of, ..)| of == module) {
        if !text.contains(old) {
            return Err(format!("libdragon's {name} has no `{old}` to patch").into());
        }
        text = text.replace(old, new);
    }
    fs::write(out.join(&name), text)?;
    Ok(out.join(name))
}

fn path_from_builder(variable: &str) -> Result<PathBuf, String> {
    println!("cargo::rerun-if-env-changed={variable}");
    env::var_os(variable).map(PathBuf::from).ok_or_else(|| {
        format!("{variable} is not set: build for the console with `n64kit build` or `make rom`")
    })
}
