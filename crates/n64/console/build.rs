//! Puts the linker scripts where the linker finds them.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::create_dir_all(out.join("ld"))?;
    for script in fs::read_dir("ld")? {
        let script = Path::new("ld").join(script?.file_name());
        fs::write(out.join(&script), fs::read(&script)?)?;
    }
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rerun-if-changed=ld");
    // A digest of the project's own `ld` folder, which cargo would not otherwise link again for.
    println!("cargo::rerun-if-env-changed=N64KIT_LINKER_SCRIPTS");
    Ok(())
}
