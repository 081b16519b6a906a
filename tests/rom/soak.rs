//! A sample of `make soak`.

use std::io::{self, Write};

use crate::support::{COMPAT, GAME, xtask};

#[test]
fn a_few_seconds_of_random_input_find_nothing_amiss() {
    let output = xtask("soak").args(["sample", "--again", "--rom"]).arg(&*GAME).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    // Past the test runner's capture, to keep the count of emulated fields in view.
    io::stderr().write_all(&output.stdout).unwrap();

    // In the same test, since only one soak can run at a time.
    let output = xtask("soak").args(["sample", "--mupen", "--rom"]).arg(&*COMPAT).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
