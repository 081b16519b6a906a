//! The motor test: every Rumble Pak, worked by hand.

use updraft_input::Input;
use updraft_math::{Magnitude, Vec2, min, round_to_integer};
use updraft_rumble::{Buttons, Device, Error, Pad, Pak, Port, PortStatus, Rumble, Strength};
use updraft_wording::{Message, Tone};
use updraft_world::step::STEPS_PER_S;

use super::conduct::{Conduct, Facts};
use super::menu::Item;
use super::{Foreground, Screen, Transition};
use crate::shared::Shared;
use crate::world::World;

pub(super) const ITEM: Item =
    Item::Open("Motor test", "Check controllers and Rumble Paks", Screen::MotorTest);

/// The controls of the motor test, a line each.
pub const MOTOR_TEST_HELP: [&str; 2] =
    ["A: on   B: off   Start: back", "Hold Z and push the stick to vary it"];
/// A line for the motor test to show at all times.
pub const MOTOR_TEST_CAUTION: &str = "Do not remove a pak during play";

/// Sooner than the driver's own limit, so that the screen can say why the motor stopped.
const LONGEST_RUN_STEPS: u32 = 20 * STEPS_PER_S;
const STOPPED_MESSAGE_STEPS: u32 = 4 * STEPS_PER_S;

#[derive(Clone, Debug, Default)]
pub(crate) struct MotorTest {
    motor: Motor,
    prompt: Option<Message>,
}

impl Conduct for MotorTest {
    const FACTS: Facts = Facts::new("motor-test", "Motor test");

    fn open(_: Option<Screen>, _: &mut Shared, _: &World) -> Self {
        Self::default()
    }

    fn act(&mut self, pressed: Buttons, shared: &mut Shared, _: &mut World) -> Transition {
        Message::age(&mut self.prompt);
        let backs_out = pressed.contains(Buttons::B) && !self.motor.is_active();
        if backs_out || pressed.contains(Buttons::START) {
            return Transition::Back;
        } else if shared.input.pad.is_none() {
            self.motor = Motor::default();
        } else if self.motor.step(pressed, shared.pad().buttons, shared.deflection()) {
            let message = Message::new(Tone::Neutral, "Stopped to spare the motor");
            self.prompt = Some(message.lasting(STOPPED_MESSAGE_STEPS));
        }
        Transition::Stay
    }

    fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
        let (strength, prompt) = (self.motor.strength, self.prompt.as_ref());
        Foreground::MotorTest(MotorBench { strength, prompt, input: &shared.input })
    }

    fn study_stick(pad: Pad, shared: &mut Shared) {
        match pad.buttons.contains(Buttons::Z) {
            true => shared.stick.learn_reach(pad),
            false => shared.stick.idle(pad),
        }
    }

    fn message<'a>(&'a self, _: &'a Shared) -> Option<&'a Message> {
        self.prompt.as_ref()
    }

    fn rumble(&self, shared: &Shared) -> Rumble {
        Rumble { ports: [self.motor.strength; 4], pulses: shared.options.pulses, ..Rumble::OFF }
    }
}

#[derive(Clone, Debug, Default)]
struct Motor {
    switched_on: bool,
    strength: Strength,
    run_steps: u32,
}

impl Motor {
    /// Returns whether the motor has just been stopped for running too long.
    fn step(&mut self, pressed: Buttons, held: Buttons, deflection: Vec2) -> bool {
        self.switched_on |= pressed.contains(Buttons::A);
        self.switched_on &= !pressed.contains(Buttons::B);
        let asked = if held.contains(Buttons::Z) {
            let full = f32::from(Strength::FULL.sixteenths());
            Strength::new(round_to_integer(min(deflection.magnitude(), 1.0) * full))
        } else if self.switched_on {
            Strength::FULL
        } else {
            Strength::OFF
        };
        self.run_steps = if asked == Strength::OFF { 0 } else { self.run_steps + 1 };
        let rested = self.run_steps <= LONGEST_RUN_STEPS;
        self.switched_on &= rested;
        self.strength = if rested { asked } else { Strength::OFF };
        self.run_steps == LONGEST_RUN_STEPS + 1
    }

    /// Whether B has a motor to turn off. Otherwise it goes back, as everywhere.
    fn is_active(&self) -> bool {
        self.switched_on || self.strength > Strength::OFF
    }
}

/// A motor test to draw.
#[derive(Clone, Copy, Debug)]
pub struct MotorBench<'a> {
    /// What is being asked of every motor.
    pub strength: Strength,
    /// Why they have stopped.
    pub prompt: Option<&'a Message>,
    input: &'a Input,
}

impl MotorBench<'_> {
    /// The four ports, from left to right.
    pub fn ports(&self) -> [PortRow; 4] {
        Port::ALL.map(|port| PortRow::new(port, self.input))
    }
}

/// One port, for the motor test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortRow {
    /// From 1 to 4.
    pub number: usize,
    /// The player's controller is in it.
    pub is_player: bool,
    /// What is plugged in, in at most 10 characters.
    pub device: &'static str,
    /// What is in its slot, in at most 10.
    pub pak: &'static str,
    /// How the last probe or motor command went, in at most 12.
    pub result: &'static str,
    /// How to colour the result.
    pub tone: Tone,
    /// The facts behind the words, and the motor's measured duty cycle.
    pub status: PortStatus,
}

impl PortRow {
    fn new(port: Port, input: &Input) -> Self {
        let status = input.ports[port.index()];
        let device = match status.device {
            Device::None => "Empty",
            Device::Controller => "Controller",
            Device::Mouse => "Mouse",
            Device::Vru => "VRU",
            Device::Keyboard => "Keyboard",
            Device::GameCube => "Adaptor",
            Device::Unknown => "Unknown",
        };
        let pak = match status.pak {
            Pak::None => "None",
            Pak::Rumble => "Rumble",
            Pak::Other => "Other",
            Pak::Faulty => "Faulty",
        };
        let (result, tone) = match status.result {
            Ok(()) => ("OK", Tone::Good),
            Err(Error::NoPak) => ("No pak", Tone::Neutral),
            Err(Error::WrongDevice) => ("Wrong device", Tone::Warning),
            Err(Error::ControllerFailure) => ("Failure", Tone::Warning),
        };
        let is_player = input.player == Some(port);
        Self { number: port.index() + 1, is_player, device, pak, result, tone, status }
    }
}
