//! `cargo xtask profile`.

use crate::support::{GAME, xtask};

#[test]
fn a_frame_is_traced_through_its_step_its_list_and_its_sound() {
    // The command builds the same ROM, which the other tests must have first.
    assert!(GAME.exists());
    let output = xtask("profile").args(["first-flight", "--rows", "999"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let table = String::from_utf8(output.stdout).unwrap();
    for function in ["Game>::step", "Surveyor>::split", "hud::draw", "Mixer>::add_voices"] {
        assert!(table.contains(function), "{function} is not in:\n{table}");
    }
}
