//! Notices, and those that tell of a change in a port.

use updraft_input::Input;
use updraft_rumble::{Device, Pak, Port};
use updraft_wording::{Message, Tone};
use updraft_world::step::STEPS_PER_S;

const NOTICE_STEPS: u32 = 3 * STEPS_PER_S;

/// A change worth telling.
#[derive(Clone, Copy)]
struct Change {
    /// For reports.
    word: &'static str,
    tone: Tone,
    text: &'static str,
}

/// What is in a port, and in its slot.
type Plugged = (Device, Pak);

fn change((old_device, old_pak): Plugged, (device, pak): Plugged) -> Option<Change> {
    let (word, tone, text) = if old_device != device {
        match (old_device, device) {
            (_, Device::Controller) => ("plugged-in", Tone::Good, "controller plugged in"),
            (Device::Controller, Device::None) => {
                ("unplugged", Tone::Warning, "controller unplugged")
            }
            (_, Device::None) => return None,
            _ => ("not-a-controller", Tone::Warning, "not a standard controller"),
        }
    } else {
        match (old_pak, pak) {
            (before, now) if before == now => return None,
            (_, Pak::Rumble) => ("pak-ready", Tone::Good, "Rumble Pak ready"),
            (_, Pak::Other) => ("pak-other", Tone::Neutral, "that pak cannot rumble"),
            (_, Pak::Faulty) => ("pak-faulty", Tone::Warning, "pak fault, push it in firmly"),
            (Pak::Rumble, Pak::None) => ("pak-removed", Tone::Warning, "Rumble Pak removed"),
            (_, Pak::None) => ("pak-removed", Tone::Neutral, "pak removed"),
        }
    };
    Some(Change { word, tone, text })
}

/// One line that shows over any screen for a while, and never stops play.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notices {
    message: Option<Message>,
    word: &'static str,
    /// `None` before the first step: what was plugged in at boot is not news.
    ports: Option<[Plugged; 4]>,
}

impl Notices {
    const NO_CONTROLLER: &str = "no-controller";

    /// `stranded` says that there is no controller, and nothing else on screen says so.
    pub fn step(&mut self, input: &Input, stranded: bool) {
        Message::age(&mut self.message);
        if self.message.is_some() && !stranded && self.word == Self::NO_CONTROLLER {
            self.message = None;
        }
        let now = input.ports.map(|port| (port.device, port.pak));
        let before = self.ports.replace(now).unwrap_or(now);
        if stranded || before != now {
            self.tell(before, now, input.player, stranded);
        }
    }

    #[cold]
    #[inline(never)]
    fn tell(
        &mut self,
        before: [Plugged; 4],
        now: [Plugged; 4],
        player: Option<Port>,
        stranded: bool,
    ) {
        let changes = Port::ALL
            .into_iter()
            .filter_map(|port| Some((port, change(before[port.index()], now[port.index()])?)));
        if let Some((port, change)) = changes.max_by_key(|&(port, _)| player == Some(port)) {
            let number = port.index() + 1;
            self.post(change.word, change.tone, format_args!("Port {number}: {}", change.text));
        }
        if stranded && self.message.is_none() {
            self.word = Self::NO_CONTROLLER;
            self.message = Some(Message::new(Tone::Warning, "Plug a controller into any port"));
        }
    }

    pub fn post(&mut self, word: &'static str, tone: Tone, text: impl core::fmt::Display) {
        (self.word, self.message) = (word, Some(Message::new(tone, text).lasting(NOTICE_STEPS)));
    }

    /// A notice that matters more, and so stays longer.
    pub fn warn(&mut self, word: &'static str, text: &'static str) {
        let message = Message::new(Tone::Warning, text).lasting(3 * NOTICE_STEPS);
        (self.word, self.message) = (word, Some(message));
    }

    pub fn message(&self) -> Option<&Message> {
        self.message.as_ref()
    }

    /// The notice as one word.
    pub fn word(&self) -> Option<&'static str> {
        self.message.as_ref().map(|_| self.word)
    }
}
