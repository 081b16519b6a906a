//! The menu items that hold an option.

use super::menu::MOST_ITEMS;
use super::{Item, Items, MenuRow};
use crate::options::{Group, Move, Options, Setting};

impl Setting {
    pub fn menu_row(self, options: &Options) -> MenuRow {
        let value = self.apply(&mut { *options }, Move::By(0));
        MenuRow { label: self.row().label, value: Some(value.name), help: value.help }
    }
}

impl Group {
    /// The items above and below its options.
    const fn neighbours(self) -> [&'static [Item]; 2] {
        match self {
            Self::Controls => [&[], &[Item::Calibrate]],
            Self::SoundAndPicture => [&[], &[]],
            Self::Briefing => [&[Item::Begin, Item::Instructor], &[Item::Controls]],
        }
    }

    /// Its whole menu.
    #[inline(never)]
    pub fn items(self) -> Items {
        let [above, below] = self.neighbours();
        let settings = Setting::ALL.iter().filter(|setting| setting.row().group == self);
        let mut items = Items::new();
        // Each menu is checked below to fit.
        _ = items.extend_from_slice(above);
        settings.for_each(|&setting| _ = items.push(Item::Set(setting)));
        _ = items.extend_from_slice(below);
        items
    }
}

const _: () = {
    let (mut counts, mut index) = ([0; Setting::ALL.len()], 0);
    while index < Setting::ALL.len() {
        let group = Setting::ALL[index].row().group;
        let [above, below] = group.neighbours();
        counts[group as usize] += 1;
        let count = above.len() + counts[group as usize] + below.len();
        assert!(count <= MOST_ITEMS, "a menu has too many options: put one in another group");
        index += 1;
    }
};
