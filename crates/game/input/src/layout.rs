//! Which button does what in flight.

use updraft_rumble::Buttons;

/// A choice of buttons for flight. Menus ignore it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// A for more power and B for less; Z aims, R changes the view and the C buttons look.
    #[default]
    Standard,
    /// A and B change places.
    Swapped,
    /// Z and R change places.
    Shoulder,
    /// For a right hand on the stick: the D-pad works the power and looks, and L changes the view.
    LeftHanded,
    /// The player's own buttons for more power, less power, aiming and the view.
    Own([Button; 4]),
}

impl Layout {
    /// Every layout that has a name, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Standard, Self::Swapped, Self::Shoulder, Self::LeftHanded];

    fn bound(self) -> [Button; 4] {
        use Button::*;
        match self {
            Self::Standard => [A, B, Z, R],
            Self::Swapped => [B, A, Z, R],
            Self::Shoulder => [A, B, R, Z],
            Self::LeftHanded => [Up, Down, Z, L],
            Self::Own(buttons) => buttons,
        }
    }

    /// The same with some actions moved. An action whose button is taken gets the one that was given up.
    pub fn with(self, wishes: [Option<Button>; 4]) -> Self {
        let mut bound = self.bound();
        for (action, wish) in wishes.into_iter().enumerate() {
            match bound.iter().position(|&it| Some(it) == wish) {
                Some(other) => bound.swap(action, other),
                None => bound[action] = wish.unwrap_or(bound[action]),
            }
        }
        if bound == self.bound() { self } else { Self::Own(bound) }
    }

    /// The buttons for more power, less power, aiming and the view.
    pub fn buttons(self) -> [Buttons; 4] {
        self.bound().map(|button| BUTTONS[button as usize].0)
    }

    /// What to call the buttons for more power, less power, aiming and the view.
    pub fn button_names(self) -> [&'static str; 4] {
        self.bound().map(Button::name)
    }

    /// The buttons that would do the same in the standard layout.
    #[inline]
    pub fn standardised(self, held: Buttons) -> Buttons {
        if self == Self::Standard { held } else { self.translated(held) }
    }

    #[inline(never)]
    fn translated(self, held: Buttons) -> Buttons {
        let (own, usual) = (self.buttons(), Self::Standard.buttons());
        let mut free = own.into_iter().fold(held, Buttons::difference);
        if own.contains(&Buttons::UP) {
            // A left hand on the D-pad cannot reach the C buttons.
            for (from, to) in [(Buttons::LEFT, Buttons::C_LEFT), (Buttons::RIGHT, Buttons::C_RIGHT)]
            {
                if free.contains(from) {
                    free = (free - from) | to;
                }
            }
        }
        own.into_iter().zip(usual).for_each(|(from, to)| free.set(to, held.contains(from)));
        free
    }
}

/// A button that an action can be bound to, which is any but Start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the button of that name")]
pub enum Button {
    A,
    B,
    Z,
    R,
    L,
    Up,
    Down,
    Left,
    Right,
    CUp,
    CDown,
    CLeft,
    CRight,
}

const BUTTONS: [(Buttons, &str); 13] = [
    (Buttons::A, "A"),
    (Buttons::B, "B"),
    (Buttons::Z, "Z"),
    (Buttons::R, "R"),
    (Buttons::L, "L"),
    (Buttons::UP, "Up"),
    (Buttons::DOWN, "Down"),
    (Buttons::LEFT, "Left"),
    (Buttons::RIGHT, "Right"),
    (Buttons::C_UP, "C-up"),
    (Buttons::C_DOWN, "C-down"),
    (Buttons::C_LEFT, "C-left"),
    (Buttons::C_RIGHT, "C-right"),
];

impl Button {
    /// What it is called.
    pub const fn name(self) -> &'static str {
        BUTTONS[self as usize].1
    }
}
