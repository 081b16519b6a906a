//! A menu: its items, what a press does to them, and how they are shown.

use updraft_formats::task::Task;
use updraft_input::Click;
use updraft_rumble::Buttons;

use super::intent::{Intent, around, select};
use super::{Screen, Transition};
use crate::career::Career;
use crate::options::{Group, Move, Setting};
use crate::shared::{Home, Shared};
use crate::world::World;

/// As many as fit on a card.
const MOST_ITEMS: usize = 8;

/// One line of a menu. The texts are its label and its help.
#[derive(Clone, Copy, Debug)]
pub(super) enum Item {
    /// Leads to a screen, and is selected when the player comes back from it.
    Open(&'static str, &'static str, Screen),
    Do(&'static str, &'static str, fn(&mut Shared, &mut World) -> Transition),
    Set(Setting),
    /// A row that words itself, and what left and right do to it.
    Own(fn(&Shared) -> MenuRow<'_>, fn(&mut Shared, i8)),
    /// A choice that changes the selected task, until that is read again: how to tell it and to turn it.
    Vary(&'static str, &'static str, fn(&Task) -> &'static str, fn(&mut Task, i8, &Career)),
}

impl Item {
    /// The answer to a question that changes nothing.
    pub const fn no(help: &'static str) -> Self {
        Self::Do("No", help, |_, _| Transition::Back)
    }

    #[inline(never)]
    fn row(self, shared @ Shared { options, task, .. }: &Shared) -> MenuRow<'_> {
        match self {
            Self::Own(tell, _) => tell(shared),
            Self::Open(label, help, _) | Self::Do(label, help, _) => {
                MenuRow { label, value: None, help }
            }
            Self::Vary(label, help, tell, _) => MenuRow { label, value: Some(tell(task)), help },
            Self::Set(setting) => {
                let value = setting.apply(&mut { *options }, Move::By(0));
                let lacking = options.reward(setting).filter(|it| !shared.earnings.has(*it));
                let help = lacking.map_or(value.help, |reward| reward.terms());
                MenuRow { label: setting.row().label, value: Some(value.name), help }
            }
        }
    }
}

/// The options of a group, in a menu with this many other items. Call it in a constant, so that a
/// row too many stops the build.
pub(super) const fn settings(group: Group, other_items: usize) -> [Option<Item>; MOST_ITEMS] {
    let (mut items, mut count, mut index) = ([None; MOST_ITEMS], 0, 0);
    while index < Setting::ALL.len() {
        let setting = Setting::ALL[index];
        if setting.row().group as u8 == group as u8 {
            let fits = count + other_items < MOST_ITEMS;
            assert!(fits, "a menu has too many options: put one in another group");
            (items[count], count) = (Some(Item::Set(setting)), count + 1);
        }
        index += 1;
    }
    items
}

/// The state of a menu. Its work is out of line, or every screen would have a copy.
#[derive(Clone, Debug, Default)]
pub(super) struct Items {
    items: heapless::Vec<Item, MOST_ITEMS>,
    pub selected: usize,
}

impl Items {
    /// Those of the items that are on offer, with the one that leads to `from` selected.
    #[inline(never)]
    pub fn new(offered: &[Option<Item>], from: Option<Screen>) -> Self {
        Self::default().and(offered, from)
    }

    /// The same with more below.
    #[inline(never)]
    pub fn and(mut self, offered: &[Option<Item>], from: Option<Screen>) -> Self {
        for &item in offered.iter().flatten() {
            if matches!(item, Item::Open(.., screen) if Some(screen) == from) {
                self.selected = self.items.len();
            }
            assert!(self.items.push(item).is_ok(), "a menu has too many items");
        }
        self
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn act(&mut self, pressed: Buttons, shared: &mut Shared, world: &mut World) -> Transition {
        self.obey(Intent::of(pressed, shared), shared, world)
    }

    /// For a menu of settings, where Start is the way out.
    pub fn act_on_settings(
        &mut self,
        pressed: Buttons,
        shared: &mut Shared,
        world: &mut World,
    ) -> Transition {
        if pressed.contains(Buttons::START) && shared.home != Home::Pause {
            return Transition::Back;
        }
        self.act(pressed, shared, world)
    }

    #[inline(never)]
    pub fn obey(&mut self, intent: Intent, shared: &mut Shared, world: &mut World) -> Transition {
        match (intent, self.items[self.selected]) {
            (Intent::Go(transition), _) => return transition,
            (Intent::Choose, Item::Open(.., screen)) => return Transition::To(screen),
            (Intent::Choose, Item::Do(.., action)) => return action(shared, world),
            (Intent::Choose, Item::Set(setting)) => adjust(setting, 1, shared),
            (Intent::Move { down: 0, right }, Item::Set(setting)) => adjust(setting, right, shared),
            (Intent::Choose, Item::Own(_, turn)) => turn(shared, 1),
            (Intent::Move { down: 0, right }, Item::Own(_, turn)) => turn(shared, right),
            (Intent::Choose, Item::Vary(.., turn)) => vary(turn, 1, shared, world),
            (Intent::Move { down: 0, right }, Item::Vary(.., turn)) => {
                vary(turn, right, shared, world)
            }
            (Intent::Move { down, .. }, _) => {
                let place = around(self.selected, down, self.len());
                select(&mut self.selected, place, &mut shared.click);
            }
        }
        Transition::Stay
    }

    pub fn menu<'a>(&'a self, shared: &'a Shared) -> Menu<'a> {
        Menu { items: self, shared }
    }
}

fn adjust(setting: Setting, by: i8, shared: &mut Shared) {
    setting.apply(&mut shared.options, Move::By(by));
    shared.apply_options();
    shared.keep_settings();
    shared.click = Some(Click::Adjust);
}

fn vary(turn: fn(&mut Task, i8, &Career), by: i8, shared: &mut Shared, world: &mut World) {
    turn(&mut shared.task, by, &shared.career);
    shared.reset(world);
    shared.click = Some(Click::Adjust);
}

/// One line of a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MenuRow<'a> {
    /// What it is called.
    pub label: &'static str,
    /// For a setting, its present value, which left and right change.
    pub value: Option<&'a str>,
    /// One line to show while it is selected.
    pub help: &'static str,
}

/// A menu to draw. It has at least one row.
#[derive(Clone, Copy, Debug)]
pub struct Menu<'a> {
    items: &'a Items,
    shared: &'a Shared,
}

impl<'a> Menu<'a> {
    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = MenuRow<'a>> + Clone + use<'a> {
        let shared = self.shared;
        self.items.items.iter().map(move |item| item.row(shared))
    }

    /// The index of the selected row.
    pub fn selected(&self) -> usize {
        self.items.selected
    }

    /// The selected row.
    pub fn selected_row(&self) -> MenuRow<'a> {
        self.items.items[self.selected()].row(self.shared)
    }
}
