//! Starting `cargo xtask run`, and reading what it leaves.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{env, fs, thread};

use updraft_ares::Picture;

/// The release ROM.
pub static GAME: LazyLock<PathBuf> = LazyLock::new(|| build("updraft64.z64", &[]));
/// The same behind our own boot stub, which building it leaves beside it.
pub static COMPAT: LazyLock<PathBuf> =
    LazyLock::new(|| GAME.with_file_name("updraft64-compat.z64"));
/// The hardware self-test, which has no asset pack and so also serves as a foreign ROM.
pub static SELF_TEST: LazyLock<PathBuf> =
    LazyLock::new(|| build("self_test.z64", &["--self-test"]));
/// The ROM that times the microcode and logs its output.
pub static MICROCODE_TEST: LazyLock<PathBuf> =
    LazyLock::new(|| build("microcode_test.z64", &["--microcode-test"]));
/// The ROM with 2 MiB of code.
pub static LARGE_PROGRAM: LazyLock<PathBuf> =
    LazyLock::new(|| build("large_program.z64", &["--large-program"]));
/// The ROM that tries the `n64` crate at its limits.
pub static KIT_TEST: LazyLock<PathBuf> = LazyLock::new(|| build("kit_test.z64", &["--kit-test"]));
/// The folder of the ROMs that are built from examples/.
pub static EXAMPLES: LazyLock<PathBuf> = LazyLock::new(|| build("examples", &["--examples"]));

/// The top of the checkout. Cargo runs these in their own package's folder.
pub fn root() -> PathBuf {
    env::current_dir().unwrap().parent().unwrap().into()
}

/// A command of `cargo xtask`.
pub fn xtask(name: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    // Errors are searched for phrases, which must not be wrapped.
    command.current_dir(root()).args(["xtask", name]).env("NO_GRAPHICS", "1");
    command
}

/// Runs `updraft` in a folder, and insists that it succeeds.
pub fn updraft(folder: &Path, arguments: &[&str]) {
    // With xtask, so that cargo chooses the same features and compiles nothing twice.
    let build = ["build", "--quiet", "--package=xtask", "--package=updraft"];
    assert!(
        Command::new(env!("CARGO")).args(build).current_dir(root()).status().unwrap().success()
    );
    let program = env::current_exe().unwrap().with_file_name("../updraft");
    let mut command = Command::new(program);
    let output =
        command.args(arguments).env("UPDRAFT_ROM", &*GAME).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn build(name: &str, flags: &[&str]) -> PathBuf {
    let output = xtask("rom").args(flags).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    root().join("dist").join(name)
}

/// A changed copy of a ROM, under this name.
pub fn changed(rom: &Path, name: &str, change: impl FnOnce(&mut Vec<u8>)) -> PathBuf {
    let mut bytes = fs::read(rom).unwrap();
    change(&mut bytes);
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, bytes).unwrap();
    path
}

/// One run of a script. Its files stay in target/tmp/, under the name of its test.
pub struct Trial {
    /// The command, for more arguments.
    pub command: Command,
    /// Where the log and the pictures go.
    pub out: PathBuf,
}

impl Trial {
    /// A script in tests/scripts/.
    pub fn of(script: &str, rom: &Path) -> Self {
        Self::new(&root().join("tests/scripts").join(script), rom, empty_folder())
    }

    /// One of the examples, with its own script.
    pub fn of_example(name: &str) -> Self {
        let script = root().join("examples").join(name).with_extension("txt");
        Self::new(&script, &EXAMPLES.join(name).with_extension("z64"), empty_folder())
    }

    /// A script with this text.
    pub fn of_text(text: &str, rom: &Path) -> Self {
        let out = empty_folder();
        fs::write(out.join("script.txt"), text).unwrap();
        Self::new(&out.join("script.txt"), rom, out)
    }

    fn new(script: &Path, rom: &Path, out: PathBuf) -> Self {
        let mut command = xtask("run");
        command.arg(script).arg("--rom").arg(rom).arg("--out").arg(&out);
        Self { command, out }
    }

    /// Adds arguments.
    pub fn with(mut self, arguments: &[&str]) -> Self {
        self.command.args(arguments);
        self
    }

    /// Runs it, insists that it passes, and returns the log.
    pub fn passes(&mut self) -> String {
        let Output { stdout, .. } = self.ends_with(0);
        // Past the test runner's capture, to keep the count of emulated fields in view.
        io::stderr().write_all(&stdout).unwrap();
        self.log()
    }

    /// Runs it, and insists on this exit status and on each phrase in its error.
    pub fn fails(&mut self, status: i32, phrases: &[&str]) {
        let error = String::from_utf8(self.ends_with(status).stderr).unwrap();
        for phrase in phrases {
            assert!(error.contains(phrase), "no `{phrase}` in:\n{error}");
        }
    }

    fn ends_with(&mut self, status: i32) -> Output {
        let output = self.command.output().unwrap();
        assert_eq!(
            output.status.code(),
            Some(status),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }

    /// All that the emulator has printed.
    pub fn log(&self) -> String {
        fs::read_to_string(self.out.join("log.txt")).unwrap_or_default()
    }

    /// A picture that the run left, which must not be blank.
    pub fn picture(&self, name: &str) -> Picture {
        let picture = Picture::load(&self.out.join(format!("{name}.png"))).unwrap();
        assert!(!picture.is_black(), "{name} is black");
        picture
    }
}

/// A folder in target/tmp/ with the name of the test.
pub fn empty_folder() -> PathBuf {
    let test = thread::current().name().unwrap().replace("::", "-");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}
