//! What the screens that are only a group of settings share.

/// Makes such a screen and the `ITEM` that opens it, from its name, its group, its word in reports,
/// its heading and its help.
macro_rules! screen {
    ($name:ident, $group:ident, $word:literal, $heading:literal, $help:literal) => {
        use updraft_rumble::Buttons;

        use super::conduct::{Conduct, Facts};
        use super::menu::{Item, Items, settings};
        use super::{Foreground, Screen, Transition};
        use crate::options::Group;
        use crate::shared::{Home, Shared};
        use crate::world::World;

        pub(super) const ITEM: Item = Item::Open($heading, $help, Screen::$name);

        #[derive(Clone, Debug)]
        pub(crate) struct $name(Items);

        impl Conduct for $name {
            const FACTS: Facts = Facts::new($word, $heading);

            fn open(from: Option<Screen>, _: &mut Shared, _: &World) -> Self {
                Self(Items::new(&const { settings(Group::$group, 0) }, from))
            }

            fn act(
                &mut self,
                pressed: Buttons,
                shared: &mut Shared,
                world: &mut World,
            ) -> Transition {
                self.0.act_on_settings(pressed, shared, world)
            }

            fn foreground<'a>(&'a self, shared: &'a Shared) -> Foreground<'a> {
                Foreground::Card(self.0.menu(shared))
            }

            fn back(shared: &mut Shared) -> Option<Screen> {
                Some(if shared.home == Home::Results { Screen::Results } else { Screen::Options })
            }
        }
    };
}
pub(super) use screen;
