//! Playing together: who has joined, what they have chosen, and the game that is under way.

mod hands;

use pinned_init::{Init, init};
use updraft_input::{CLOSERS, Stick};
use updraft_party::{Bout, Brain, Contest, Cup, Hand, Pastime, Placings, Roster, SEATS, Skill};
use updraft_rumble::Buttons;

pub(crate) use self::hands::{Hands, interpret};

/// What the menu of games is set to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Programme {
    /// Nothing, for a cup.
    pub pastime: Option<Pastime>,
    /// The course's place on the game's page, which wraps round.
    pub course: usize,
    /// How many empty seats the computer may fill, and how well.
    pub computers: usize,
    pub skill: Skill,
    pub cup_length: usize,
}

impl Default for Programme {
    fn default() -> Self {
        let (pastime, cup_length) = (Some(Pastime::default()), Cup::FEWEST_EVENTS);
        Self { pastime, course: 0, computers: SEATS - 1, skill: Skill::Rookie, cup_length }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Party {
    /// From the lobby until the title.
    pub is_on: bool,
    /// The people who have joined.
    pub people: Roster,
    pub programme: Programme,
    pub hands: Hands,
    /// The game that is under way or has just ended, and all who are in it.
    pub pastime: Option<Pastime>,
    pub players: Roster,
    /// Games that have been finished, so that players take turns to go first.
    pub round: usize,
    pub bout: Bout,
    pub brains: [Brain; SEATS],
    /// What their readings go through.
    pub computers_stick: Stick,
    pub contest: Contest,
    pub cup: Option<Cup>,
}

impl Party {
    pub fn plan() -> impl Init<Self> {
        init!(Self {
            is_on: false,
            people: Roster::default(),
            programme: Programme::default(),
            hands: Hands::default(),
            pastime: None,
            players: Roster::default(),
            round: 0,
            bout <- Bout::plan(),
            brains: Default::default(),
            computers_stick: Stick::default(),
            contest: Contest::default(),
            cup: None,
        })
    }

    /// The game that is under way, if it is one that all play at once.
    pub fn bout(&self) -> Option<&Bout> {
        self.pastime.is_some_and(Pastime::is_bout).then_some(&self.bout)
    }

    /// Likewise, if they take turns.
    pub fn contest(&self) -> Option<&Contest> {
        self.pastime.is_some_and(|it| !it.is_bout()).then_some(&self.contest)
    }

    /// Which of the buttons that close a menu any of the people has just pressed.
    pub fn closers_pressed(&self) -> Buttons {
        self.people.seats().map(|it| self.hands.pressed[it.0] & CLOSERS).collect()
    }

    /// How the game stands, or how it ended.
    pub fn placings(&self) -> &Placings {
        self.bout().map_or(&self.contest.placings, |it| &it.placings)
    }

    /// The least and the most computer players that a game, or else a cup, can have.
    pub fn computer_limits(&self, pastime: Option<Pastime>) -> [usize; 2] {
        let people = self.people.people().count();
        let least = 2_usize.saturating_sub(people);
        match pastime {
            Some(Pastime::Crossing) => [least; 2],
            Some(pastime) if !pastime.has_rivals() => [0; 2],
            _ => [least, SEATS - people],
        }
    }

    /// How many computer players the programme comes to.
    pub fn computers(&self) -> usize {
        let [least, most] = self.computer_limits(self.programme.pastime);
        self.programme.computers.clamp(least, most)
    }

    /// The people, and those computer players.
    pub fn line_up(&self) -> Roster {
        let mut roster = self.people;
        (0..self.computers()).for_each(|_| _ = roster.add(Hand::Computer(self.programme.skill)));
        roster
    }
}
