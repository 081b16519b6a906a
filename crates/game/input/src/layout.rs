//! Which button does what in flight.

use updraft_rumble::Buttons;

/// A choice of buttons for flight. Menus ignore it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// A for more power and B for less; Z aims, R changes the view and the C buttons look.
    #[default]
    Standard = 0,
    /// A and B change places.
    Swapped = 1,
    /// Z and R change places.
    Shoulder = 2,
    /// For a right hand on the stick: the D-pad works the power and looks, and L changes the view.
    LeftHanded = 3,
}

impl Layout {
    /// Every layout, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Standard, Self::Swapped, Self::Shoulder, Self::LeftHanded];

    /// The buttons for more power, less power, aiming and the view.
    pub fn buttons(self) -> [Buttons; 4] {
        let [a, b, z, r] = [Buttons::A, Buttons::B, Buttons::Z, Buttons::R];
        [[a, b, z, r], [b, a, z, r], [a, b, r, z], [Buttons::UP, Buttons::DOWN, z, Buttons::L]]
            [self as usize]
    }

    /// What to call the buttons for more power, less power, aiming and the view.
    pub fn button_names(self) -> [&'static str; 4] {
        [["A", "B", "Z", "R"], ["B", "A", "Z", "R"], ["A", "B", "R", "Z"], ["Up", "Down", "Z", "L"]]
            [self as usize]
    }

    /// The buttons that would do the same in the standard layout.
    pub fn standardised(self, buttons: Buttons) -> Buttons {
        let moves: &[(Buttons, Buttons)] = match self {
            Self::Standard => return buttons,
            Self::Swapped => &[(Buttons::A, Buttons::B), (Buttons::B, Buttons::A)],
            Self::Shoulder => &[(Buttons::Z, Buttons::R), (Buttons::R, Buttons::Z)],
            Self::LeftHanded => &[
                (Buttons::UP, Buttons::A),
                (Buttons::DOWN, Buttons::B),
                (Buttons::LEFT, Buttons::C_LEFT),
                (Buttons::RIGHT, Buttons::C_RIGHT),
                (Buttons::L, Buttons::R),
            ],
        };
        let held = || moves.iter().filter(|(from, _)| buttons.contains(*from));
        let unmoved = held().fold(buttons, |rest, &(from, _)| rest - from);
        held().fold(unmoved, |all, &(_, to)| all | to)
    }
}
