//! The Reset button. The console restarts as little as 200 ms after it warns the program, and
//! a motor left on keeps running, while a busy RCP can need a power cycle.

use n64_pac::cp0;
use updraft_rumble::{Bus, Port};

use crate::serial::Serial;
use crate::video::Video;
use crate::{audio, log, rdp, rsp};

const WARNING_LINE: u32 = 1 << 12;
const SOFTWARE_LINE: u32 = 1 << 8;
/// The bits of Cause and Status that mean Reset.
pub(crate) const INTERRUPT_LINES: u32 = WARNING_LINE | SOFTWARE_LINE;

/// Acts as if Reset had been pressed, by way of a real interrupt. ares has no such button.
pub fn simulate() -> ! {
    // SAFETY: the handler for this line is in place, and never returns.
    unsafe { cp0::set_cause(SOFTWARE_LINE.into()) };
    idle()
}

pub(crate) fn wind_down() -> ! {
    stop_everything();
    Video::prepare_for_reset();
    log!("reset");
    log_motor();
    idle()
}

/// Stops interrupts, the motors, the sound, the RSP and the RDP, for good.
pub(crate) fn stop_everything() {
    // SAFETY: every caller ends in `idle`, so interrupts are never wanted again.
    unsafe { libdragon_sys::disable_interrupts() };
    rsp::halt();
    audio::fade_out();
    updraft_rumble::stop_all(&mut Serial::seize());
    rdp::drain();
}

/// Logs what the first port's pak says of its motor, as a witness for tests in ares.
pub(crate) fn log_motor() {
    const READ_MOTOR: [u8; 3] = [0x02, 0xC0, 0x1B];
    let mut reply = [0; 33];
    Serial::seize().transfer(Port::One, &READ_MOTOR, &mut reply);
    log!("motor={}", if reply[0] == 0 { "off" } else { "on" });
}

pub(crate) fn idle() -> ! {
    loop {
        core::hint::spin_loop();
    }
}
