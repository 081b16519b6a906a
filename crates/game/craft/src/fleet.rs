//! The only matches on which craft is flying, written out from one list.

/// Takes each `CraftKind`, with its physics and its folder.
macro_rules! fleet {
    ($($kind:ident($physics:ty) in $folder:ident,)*) => {
        use updraft_formats::task::{CraftKind, Task};
        use updraft_math::Vec3;
use updraft_sim::craft::Weight;
        use updraft_world::terrain::Terrain;

        use self::controls::Controlled;
        use self::look::Look;
        use self::outset::Outset;

        /// What is being flown.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Craft(AnyCraft);

        #[derive(Clone, Debug, PartialEq)]
        enum AnyCraft {
            $($kind($physics),)*
        }

        #[derive(Clone, Copy, Debug, Default)]
        enum AnyRigging {
            #[default]
            Unused,
            $($kind(<$physics as Look>::Rigging),)*
        }

        impl Spec {
            /// That of a kind of craft.
            pub const fn of(kind: CraftKind) -> &'static Self {
                match kind {
                    $(CraftKind::$kind => &$folder::SPEC,)*
                }
            }
        }

        impl Craft {
            /// The task's craft, where the task starts it.
            pub fn at_start(task: &Task, terrain: &Terrain, weight: Weight) -> Self {
                Self::set_out(task.craft, Outset::of(task, terrain), task, weight)
            }

            /// Any craft, cruising at a place.
            pub fn aloft(
                kind: CraftKind,
                position_m: Vec3,
                heading_rad: f32,
                task: &Task,
                weight: Weight,
            ) -> Self {
                Self::set_out(kind, Outset::Air { position_m, heading_rad }, task, weight)
            }

            /// The craft that takes over from this one in a relay.
            pub fn changed_to(&self, kind: CraftKind, task: &Task) -> Self {
                Self::set_out(kind, Outset::handover(self, Spec::of(kind)), task, self.weight())
            }

            #[inline(never)]
            fn set_out(kind: CraftKind, outset: Outset, task: &Task, weight: Weight) -> Self {
                Self(match kind {
                    $(CraftKind::$kind => AnyCraft::$kind(Controlled::set_out(outset, task, weight)),)*
                })
            }

            /// Which craft it is.
            pub fn kind(&self) -> CraftKind {
                match self.0 {
                    $(AnyCraft::$kind(_) => CraftKind::$kind,)*
                }
            }
        }

        /// Does the same with the physics of whichever craft it is.
        macro_rules! any_craft {
            ($any:expr, $craft:ident => $body:expr) => {
                match $any {
                    $($crate::AnyCraft::$kind($craft) => $body,)*
                }
            };
        }

        /// Likewise with its rigging too, and then gives that back. What another craft left is
        /// replaced.
        macro_rules! any_rigged_craft {
            ($any:expr, $any_rigging:expr, $craft:ident, $rigging:ident => $body:expr) => {
                match $any {
                    $($crate::AnyCraft::$kind($craft) => {
                        let $rigging = &mut match $any_rigging {
                            $crate::AnyRigging::$kind(rigging) => rigging,
                            _ => Default::default(),
                        };
                        $body;
                        $crate::AnyRigging::$kind(*$rigging)
                    })*
                }
            };
        }

        use {any_craft, any_rigged_craft};
    };
}
