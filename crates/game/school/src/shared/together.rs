//! A game that is played together, from its beginning to its placings.

use updraft_cannon::{self as cannon, Rules};
use updraft_input::Click;
use updraft_party::{Brain, Contest, Cup, Hand, Move, Pastime, Roster, SEATS};
use updraft_rumble::{Buttons, Pad, Port, Rumble, Strength};
use updraft_wording::Tone;
use updraft_world::content::Content;

use super::Shared;
use crate::catalogue::Page;
use crate::party::{Hands, interpret};
use crate::world::World;

impl Shared {
    /// Starts a party, in which the player has joined.
    pub fn gather(&mut self) {
        let (party, port) = (&mut self.party, self.input.player.map_or(0, Port::index));
        (party.is_on, party.people) = (true, Roster::default());
        party.people.join(port, self.pilot);
        party.hands.gather(&self.stick, port, &self.input);
    }

    /// Ends the party, if there is one, and gives the player their own stick back.
    pub fn disperse(&mut self) {
        self.end_event();
        if core::mem::take(&mut self.party.is_on) {
            self.stick = self.party.hands.own_stick.clone();
        }
    }

    pub fn end_event(&mut self) {
        if self.party.pastime.take().is_some() {
            (self.party.cup, self.cannon) = (None, None);
        }
    }

    /// The index in the catalogue of a game's course with this number, unless it has none.
    pub fn venue(&self, pastime: Pastime, number: usize) -> Option<usize> {
        let courses = self.career.catalogue.on(Page::for_pastime(pastime));
        Some(courses.start + number.checked_rem(courses.len())?)
    }

    /// The cup that the programme would come to, if it can be played.
    pub fn draw_cup(&self) -> Option<Cup> {
        let on_offer = |pastime| self.venue(pastime, 0).is_some();
        Cup::draw(&self.party.line_up(), self.party.programme.cup_length, self.steps, &on_offer)
    }

    /// Selects the programme's game, or the next of its cup. Its island is to be read next.
    pub fn select_event(&mut self) {
        let programme = self.party.programme;
        let event = self.party.cup.as_ref().and_then(Cup::event).map(|it| (it.0, it.1.into()));
        let (pastime, number) =
            event.unwrap_or((programme.pastime.unwrap_or_default(), programme.course));
        self.course = self.venue(pastime, number).unwrap_or(0);
        (self.party.pastime, self.party.players) = (Some(pastime), self.party.line_up());
    }

    /// Readies the selected course for a script, which goes to it past the menus. One that is played
    /// together is played by whoever has joined, or else by the player and whoever else it needs.
    pub fn select_for_script(&mut self) {
        let Some(pastime) = self.course().page.pastime() else { return self.disperse() };
        if !self.party.is_on || pastime.obstacle(&self.party.people).is_some() {
            self.disperse();
            self.gather();
        }
        let party = &mut self.party;
        if pastime.obstacle(&party.people).is_some() {
            party.people.add(Hand::Borrowed(self.input.player.map_or(0, Port::index)));
        }
        (party.programme.pastime, party.cup) = (Some(pastime), None);
        (party.pastime, party.players) = (Some(pastime), party.line_up());
    }

    /// Begins the selected game afresh. Its island is there.
    #[inline(never)]
    pub fn begin_event(&mut self, world: &mut World) {
        let Some(pastime) = self.party.pastime else { return };
        self.read_files(world);
        self.is_listed = false;
        let party = &mut self.party;
        if pastime.is_bout() {
            party.bout.begin(pastime, &party.players, party.round, &mut self.task, &world.terrain);
            party.brains.fill_with(Brain::default);
            self.cannon = None;
            return self.count_beginning();
        }
        party.contest = Contest::new(pastime, &party.players, party.round);
        if let Some(level) = self.level.as_mut().filter(|_| pastime == Pastime::Cannonball) {
            // One bullseye makes a short turn, and each round has another.
            let index = party.round % level.targets.len();
            level.targets.swap(0, index);
            level.targets.truncate(1);
        }
        self.begin_turn(world);
    }

    /// Puts whoever is next at the start.
    #[inline(never)]
    pub fn begin_turn(&mut self, world: &mut World) {
        self.party.contest.prepare(&mut self.task);
        self.reset(world);
        let players = self.party.players;
        if let Some((cannon, level)) = self.cannon.as_mut().zip(self.level.as_ref()) {
            let gunners = core::array::from_fn(|index| {
                match players.get(index).map(|it| (it.hand, it.pilot)) {
                    Some((Hand::Computer(skill), pilot)) => (cannon::Seat::Computer(skill), pilot),
                    Some((Hand::Own | Hand::Borrowed(_), pilot)) => (cannon::Seat::Shared, pilot),
                    None => Default::default(),
                }
            });
            cannon.seat(gunners, level);
        }
    }

    /// The seat whose turn it is, in a game that is played by turns.
    pub fn seat_in_turn(&self) -> Option<usize> {
        let seat = self.party.contest()?.seat();
        let duel = self.cannon.as_ref().filter(|it| matches!(it.rules(), Rules::Duel(_)));
        duel.map(|it| it.field().active).or(seat)
    }

    /// Takes in every controller, and leaves as the player's the one that the screen should hear:
    /// in play that of whoever's turn it is, and otherwise all of them as one.
    #[inline(never)]
    pub fn listen_to_all(&mut self, is_play: bool) {
        let port =
            self.seat_in_turn().and_then(|seat| self.party.players.port(seat)).filter(|_| is_play);
        let (party, input) = (&mut self.party, &mut self.input);
        party.hands.listen(input, party.pastime.is_none());
        let merged = Hands::merged(&party.people, input).or(input.pad);
        let starts = merged.unwrap_or_default().buttons & Buttons::START;
        // Anyone may pause.
        let own = port
            .and_then(|port| input.pads[port])
            .map(|pad| Pad { buttons: pad.buttons | starts, ..pad });
        input.pad = own.or(merged);
        let earlier = core::mem::replace(&mut party.hands.port_in_turn, port);
        if earlier != port {
            // What has been learned of a stick stays with its port.
            if let Some(earlier) = earlier {
                party.hands.sticks[earlier] = self.stick.clone();
            }
            self.stick =
                port.map_or(&party.hands.own_stick, |port| &party.hands.sticks[port]).clone();
            if earlier.is_some() && is_play {
                self.gate.hand_over(1);
            }
        }
    }

    /// The index of a player's port that has no controller.
    pub fn empty_port(&self) -> Option<usize> {
        let people = self.party.people.seats().filter(|_| self.party.is_on);
        people
            .filter(|it| it.1.hand == Hand::Own)
            .map(|it| it.0)
            .find(|&port| self.input.pads[port].is_none())
    }

    pub fn step_bout(&mut self, world: &World) {
        let (party, mut moves) = (&mut self.party, [Move::default(); SEATS]);
        let content = &Content { task: &self.task, terrain: world.terrain };
        for (seat, who) in party.players.seats() {
            let craft = party.bout.fliers[party.bout.index_of(seat)].flight().craft().kind();
            moves[seat] = match who.hand {
                Hand::Computer(skill) => {
                    let stick = &mut party.computers_stick;
                    let pad = party.brains[seat].pad(seat, skill, stick, &party.bout, content);
                    interpret(stick, pad, craft)
                }
                Hand::Own | Hand::Borrowed(_) => {
                    party.hands.play(seat, self.input.pads[seat].unwrap_or_default(), craft)
                }
            };
        }
        party.bout.step(&moves, &mut self.task, &world.terrain);
        self.has_moved = party.bout.countdown_s().is_none() || party.bout.news.is_some();
    }

    /// On the leader's turn, the aiming button drops a ring. Says whether that was the last.
    #[cold]
    pub fn lead(&mut self, pressed: Buttons) -> bool {
        let contest = &mut self.party.contest;
        if pressed.contains(self.stick.layout.buttons()[2]) {
            let is_dropped = contest.drop_ring(&self.attempt.scene.flight);
            let (count, most) = (contest.rings.len(), contest.rings.capacity());
            self.click = Some(if is_dropped { Click::Choose } else { Click::Refuse });
            match is_dropped {
                true => self.notices.post(
                    "ring-dropped",
                    Tone::Good,
                    format_args!("Ring {count} of {most} dropped"),
                ),
                false => self.notices.post("ring-refused", Tone::Warning, "Fly on a little first"),
            }
        }
        contest.rings.is_full()
    }

    /// Records the turn that has just ended, and says whether another follows.
    #[cold]
    pub fn end_turn(&mut self, world: &mut World) -> bool {
        match &self.cannon {
            Some(cannon) => self.party.contest.end_cannon(cannon),
            None => self.party.contest.end_flight(&self.attempt.scene.flight),
        }
        let has_more = self.party.contest.seat().is_some();
        if has_more {
            self.begin_turn(world);
        }
        has_more
    }

    /// Counts the game that has just ended towards its cup.
    #[cold]
    pub fn finish_event(&mut self) {
        let placings = self.party.placings().clone();
        self.party.cup.iter_mut().for_each(|cup| cup.award(&placings));
        self.party.round += 1;
    }

    /// Sends what one player would feel to the controllers of those whose turn it is.
    #[inline(never)]
    pub fn share_rumble(&self, rumble: Rumble) -> Rumble {
        let mut ports = [Strength::OFF; SEATS];
        let duel = self.cannon.as_ref().filter(|_| self.party.pastime == Some(Pastime::Duel));
        for (seat, _) in self.party.players.people() {
            let own = if self.seat_in_turn() == Some(seat) { rumble.player } else { Strength::OFF };
            let strength = duel.map_or(own, |it| self.options.rumble.scale(it.strength(seat)));
            let motor = &mut ports[self.party.players.port(seat).unwrap_or(seat)];
            *motor = strength.max(*motor);
        }
        Rumble { player: Strength::OFF, ports, ..rumble }
    }
}
