//! Faults, hung devices and Reset, each with the motor running.

use updraft_ares::Recording;

use crate::support::{GAME, Trial};

/// The least time that a console gives between Reset's warning and its restart.
const RESET_US: u32 = 200_000;
const MOTOR_OFF: &str = "expect log \"motor=off\"\n";

fn rumbling(then: &str) -> Trial {
    Trial::of_text(&[include_str!("../../scripts/rumbling.txt"), then].concat(), &GAME)
}

/// Insists that the video is fit for Reset, and that only these devices were busy in the end.
fn assert_stopped(log: &str, busy: &str) {
    let (_, rest) = log.split_once("stopped after_us=").expect(log);
    let (after_us, state) = rest.lines().next().unwrap().split_once(' ').unwrap();
    assert_eq!(state, format!("busy=[{busy}] interlaced=false y_scale=0x400"));
    assert!(after_us.parse::<u32>().unwrap() < RESET_US, "{after_us}");
}

fn ends_on_the_fault_screen(mishap: &str, cause: &str, busy: &str, flags: &[&str]) {
    let script = format!("{mishap}\nexpect log \"@fault {cause}\"\n{MOTOR_OFF}screenshot fault\n");
    let mut trial = rumbling(&script).with(flags);
    assert_stopped(&trial.passes(), busy);
    trial.picture("fault");
}

#[test]
fn a_panic_on_pal() {
    ends_on_the_fault_screen("panic", "panic: the script asked", "", &["--pal"]);
}

#[test]
fn an_exception() {
    ends_on_the_fault_screen("exception", "exception: misaligned read at 80", "", &[]);
}

#[test]
fn a_stack_overflow() {
    ends_on_the_fault_screen("overflow", "stack overflow", "", &[]);
}

#[test]
fn an_endless_loop() {
    ends_on_the_fault_screen("hang cpu", "an endless loop at 80", "", &[]);
}

#[test]
fn a_hung_rsp() {
    ends_on_the_fault_screen("hang rsp", "the RSP hung", "", &[]);
}

#[test]
fn a_hung_rdp() {
    ends_on_the_fault_screen("hang rdp", "the RDP hung", "rdp,", &[]);
}

#[test]
fn a_hung_cartridge() {
    ends_on_the_fault_screen("hang cartridge", "the cartridge hung", "", &[]);
}

/// There is no picture to show it on.
#[test]
fn a_hung_video() {
    rumbling(&format!("hang video\nexpect log \"@fault the video hung\"\n{MOTOR_OFF}")).passes();
}

/// The motor is out of reach, and trying to stop it is a second fault.
#[test]
fn a_hung_controller_bus() {
    let script = "wait for 2 steps\nhang serial\n\
        expect log \"@fault the controller bus hung\"\nscreenshot fault\n";
    let mut trial = Trial::of_text(script, &GAME);
    trial.passes();
    trial.picture("fault");
}

/// PAL's picture is the one that is stretched.
#[test]
fn reset_in_mid_frame_leaves_pal_idle_and_fades_the_sound() {
    let script =
        format!("record samples\nwait for 12 steps\nreset\nexpect log \"reset\"\n{MOTOR_OFF}");
    let mut trial = rumbling(&script).with(&["--pal"]);
    assert_stopped(&trial.passes(), "");

    let sound = Recording::load(&trial.out.join("samples.wav")).unwrap();
    let end_s = sound.seconds();
    let peak = |from_s: f32, to_s: f32| sound.part(end_s - from_s..end_s - to_s).peak();
    // The last 40 ms slope down to nothing.
    let (before, last) = (peak(0.12, 0.04), peak(0.002, 0.0));
    assert!(before > 0.02 && last < before / 10.0, "{before} and then {last}");
    assert_eq!(sound.frames.last(), Some(&[0, 0]));
}
