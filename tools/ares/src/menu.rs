//! Working ares's menus from the keyboard.

use std::thread::sleep;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, ensure, miette};
use updraft_cartridge::Pak;

use crate::child::{PATIENCE, POLL_INTERVAL};
use crate::display::Display;

// The numeric keypad's keys, since the arrows and Return are the controller's.
const F10: u32 = 0xFFC7;
const ENTER: u32 = 0xFF8D;
const UP: u32 = 0xFF97;
const RIGHT: u32 = 0xFF98;
const DOWN: u32 = 0xFF99;

/// GTK 3 aborts if it gets three keys through nested menus without a moment of idleness.
const PAUSE: Duration = Duration::from_millis(100);

/// Chooses Nintendo 64 > Controller Port 1 > Pak > `pak`.
pub fn choose_pak(display: &Display, pak: Pak) -> Result<()> {
    let window = display.window().ok_or_else(|| miette!("ares has no window"))?;
    display.park_pointer(window).into_diagnostic()?;
    let place = match pak {
        Pak::None => 0,
        Pak::Controller => 1,
        Pak::Rumble => 2,
    };
    // Each key waits to be seen in the menus, however busy the machine is.
    let press = |key| {
        let before = display.menus(window);
        display.set_key(key, true).and_then(|()| display.set_key(key, false)).into_diagnostic()?;
        let deadline = Instant::now() + PATIENCE;
        while display.menus(window) == before {
            ensure!(Instant::now() < deadline, "ares's menus do not answer");
            sleep(POLL_INTERVAL);
        }
        sleep(PAUSE);
        Ok(())
    };
    [F10, RIGHT, DOWN, RIGHT, UP, RIGHT]
        .into_iter()
        .chain([DOWN].repeat(place))
        .try_for_each(press)?;
    ensure!(display.menus(window).len() == 3, "ares's menus are not laid out as in version 148");
    press(ENTER)
}
