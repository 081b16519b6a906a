//! Running other programs, with errors that name them.

use std::env;
use std::process::{Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Report, Result, bail, miette};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The cargo that started this program, and so the pinned toolchain's.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Runs `command` to its end, letting it print.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().map_err(|error| not_started(command, &error))?;
    succeeded(command, status)
}

/// Runs `command` to its end and returns its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| not_started(command, &error))?;
    succeeded(command, output.status)
        .map_err(|error| miette!("{error}\n{}", String::from_utf8_lossy(&output.stderr).trim()))?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Like [`run`], for a program that can hang.
pub(crate) fn run_within(command: &mut Command, limit: Duration) -> Result<()> {
    let deadline = Instant::now() + limit;
    let child = command.stdin(Stdio::null()).spawn();
    let mut child = child.map_err(|error| not_started(command, &error))?;
    while Instant::now() < deadline {
        match child.try_wait().into_diagnostic()? {
            Some(status) => return succeeded(command, status),
            None => sleep(POLL_INTERVAL),
        }
    }
    child.kill().and_then(|()| child.wait()).into_diagnostic()?;
    bail!("`{}` did not finish in {limit:?}", describe(command))
}

/// The command as one would type it.
pub(crate) fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

fn not_started(command: &Command, error: &std::io::Error) -> Report {
    miette!("could not start {}: {error}", command.get_program().display())
}

fn succeeded(command: &Command, status: ExitStatus) -> Result<()> {
    if !status.success() {
        bail!("`{}` failed ({status})", describe(command));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hanging_program_is_stopped() {
        let error = run_within(Command::new("sleep").arg("600"), POLL_INTERVAL).unwrap_err();
        assert_eq!(error.to_string(), "`sleep 600` did not finish in 50ms");
    }

    #[test]
    fn a_failure_quotes_the_program() {
        let error = output(Command::new("ls").arg("/no such file")).unwrap_err().to_string();
        assert!(error.starts_with("`ls /no such file` failed"), "{error}");
        assert!(error.lines().nth(1).is_some_and(|line| line.contains("/no such file")));
    }
}
