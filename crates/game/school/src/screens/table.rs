//! All that is made from the table of screens.

/// Makes `Screen`, which names the screens, and `Showing`, which holds the state of the one that is
/// up and passes each call of [`Conduct`](super::conduct::Conduct) on to it.
macro_rules! screens {
    ($($(#[$doc:meta])* $file:ident::$name:ident,)*) => {
        use updraft_rumble::{Buttons, Pad, Rumble};
        use updraft_wording::Message;

        use self::conduct::{Conduct, Facts, Guard};
        use crate::shared::Shared;
        use crate::world::World;

        /// What is being shown.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Screen {
            $($(#[$doc])* $name,)*
        }

        impl Screen {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub(crate) fn facts(self) -> &'static Facts {
                &[$($file::$name::FACTS,)*][self as usize]
            }
        }

        /// The screen that is up, with its state. The others take no memory.
        #[derive(Clone, Debug)]
        #[repr(u8)]
        #[expect(clippy::large_enum_variant, reason = "there is no allocator, and only one")]
        pub(crate) enum Showing {
            $($name($file::$name),)*
        }

        impl Showing {
            pub fn screen(&self) -> Screen {
                match self {
                    $(Self::$name(_) => Screen::$name,)*
                }
            }

            pub fn open(
                screen: Screen,
                from: Option<Screen>,
                shared: &mut Shared,
                world: &World,
            ) -> Self {
                match screen {
                    $(Screen::$name => Self::$name(Conduct::open(from, shared, world)),)*
                }
            }

            pub fn back(&self, shared: &mut Shared) -> Option<Screen> {
                match self {
                    $(Self::$name(_) => $file::$name::back(shared),)*
                }
            }

            pub fn study_stick(&self, pad: Pad, shared: &mut Shared) {
                match self {
                    $(Self::$name(_) => $file::$name::study_stick(pad, shared),)*
                }
            }

            pub fn act(
                &mut self,
                pressed: Buttons,
                shared: &mut Shared,
                world: &mut World,
            ) -> Transition {
                match self {
                    $(Self::$name(it) => it.act(pressed, shared, world),)*
                }
            }

            pub fn animate(&mut self, shared: &mut Shared, world: &mut World) -> Transition {
                match self {
                    $(Self::$name(it) => it.animate(shared, world),)*
                }
            }

            pub fn guard(&self, shared: &Shared) -> Guard {
                match self {
                    $(Self::$name(it) => it.guard(shared),)*
                }
            }

            pub fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
                match self {
                    $(Self::$name(it) => it.foreground(shared),)*
                }
            }

            pub fn backdrop(&self, shared: &Shared) -> Backdrop<'_> {
                match self {
                    $(Self::$name(it) => it.backdrop(shared),)*
                }
            }

            pub fn message<'a>(&'a self, shared: &'a Shared) -> Option<&'a Message> {
                match self {
                    $(Self::$name(it) => it.message(shared),)*
                }
            }

            pub fn rumble(&self, shared: &Shared) -> Rumble {
                match self {
                    $(Self::$name(it) => it.rumble(shared),)*
                }
            }
        }
    };
}
pub(super) use screens;
