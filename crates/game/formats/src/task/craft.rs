//! The craft that a task can name.

use super::wire::{Reader, Wire};

macro_rules! craft_kinds {
    ($($(#[$meta:meta])* $kind:ident,)*) => {
        /// Something to fly. `updraft_craft` has all else about each.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub enum CraftKind {
            $($(#[$meta])* $kind,)*
        }

        impl CraftKind {
            /// Every kind, in the order that the menus list them.
            pub const ALL: [Self; [$(Self::$kind),*].len()] = [$(Self::$kind),*];
        }
    };
}

craft_kinds! {
    /// It has an engine and missiles.
    #[default]
    Gyrocopter,
    /// It has a camera.
    Glider,
    /// It hovers, and stands anywhere.
    Belt,
    /// It falls, and then glides under a canopy.
    Skydiver,
    /// It flaps, perches anywhere, and has a camera.
    Wings,
    /// It bounds.
    Boots,
}

impl Wire for CraftKind {
    fn put(&self, room: &mut &mut [u8]) {
        (*self as u8).put(room);
    }

    fn get(reader: &mut Reader) -> Self {
        Self::ALL[usize::from(reader.below(Self::ALL.len()))]
    }
}
