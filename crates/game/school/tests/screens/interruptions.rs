//! An interruption changes nothing: not a pause, a menu, an unplugging or a hand-over.

use fastrand::Rng;
use updraft_game::Screen;
use updraft_input::Calibration;
use updraft_rumble::{Buttons, Device, Pad, Port};

use crate::player::{Player, buttons, stick};

const STEPS: u32 = 2500;
const MENU_BUTTONS: Buttons = Buttons::A.union(Buttons::B).union(Buttons::START);

fn any_pad(random: &mut Rng) -> Pad {
    let buttons = Buttons::from_bits_truncate(random.u16(..) & random.u16(..)) - Buttons::START;
    // Often a slight push, which could be taken for the stick's rest.
    let reach = [0, 24, 127][random.usize(..3)];
    Pad { buttons, stick_x: random.i8(-reach..=reach), stick_y: random.i8(-reach..=reach) }
}

/// Two games that are played alike, of which one is interrupted.
struct Pair {
    calm: Player,
    troubled: Player,
    random: Rng,
    /// What both last held.
    held: Buttons,
    /// Pressed while the troubled game was stopped, and held for so many more steps.
    stray: (Buttons, u32),
    /// Let go while it was stopped.
    released: Buttons,
}

impl Pair {
    fn new(course: &str, seed: u64) -> Self {
        let mut calm = Player::at_title();
        calm.input.player = Some(Port::One);
        calm.input.ports[..2].iter_mut().for_each(|port| port.device = Device::Controller);
        // The digital curve remembers taps, which an interruption must not make it forget.
        if seed % 2 == 1 {
            ["Options", "Controls", "Stick curve"].into_iter().for_each(|it| calm.choose(it));
        }
        calm.start(course);
        if course == "duel" {
            // Blue gets a controller of its own.
            [Buttons::DOWN, Buttons::LEFT, Buttons::LEFT].into_iter().for_each(|it| calm.press(it));
        }
        let (held, stray, released) = Default::default();
        Self { troubled: calm.clone(), calm, random: Rng::with_seed(seed), held, stray, released }
    }

    fn step(&mut self, pad: Pad) {
        let (stray, steps_left) = self.stray;
        self.held = pad.buttons - stray - std::mem::take(&mut self.released);
        let port = self.calm.game().active_port();
        self.calm.step(Some(Pad { buttons: self.held, ..pad }));
        let still_down = if steps_left > 0 { stray } else { Buttons::empty() };
        self.troubled.step(Some(Pad { buttons: self.held | still_down, ..pad }));
        self.stray = (still_down, steps_left.saturating_sub(1));
        if self.calm.game().active_port() != port {
            // The next gunner's fingers are already on their own controller.
            self.stray = (still_down | (any_pad(&mut self.random).buttons - self.held), 40);
        }
    }

    /// Stops the troubled game in some way, fidgets, and lets it go on.
    fn interrupt(&mut self) {
        let Self { troubled: player, random, .. } = self;
        let mut closer = Buttons::empty();
        if random.u8(..3) == 0 {
            let port = player.input.player.take();
            (0..random.u8(1..90)).for_each(|_| player.step(None));
            let is_duel = player.game().course().is_duel;
            player.input.player = if is_duel { port } else { random.choice(Port::ALL) };
        } else {
            let pad = any_pad(random);
            player.step(Some(Pad { buttons: pad.buttons | Buttons::START, ..pad }));
            for _ in 0..random.u8(..4) {
                let pad = any_pad(random);
                player
                    .hold(Pad { buttons: pad.buttons - MENU_BUTTONS, ..pad }, random.usize(1..50));
            }
            player.wait(1);
            closer = random.choice([Buttons::A, Buttons::B, Buttons::START]).unwrap();
            match random.choice(["Controls", "Options", "Quit"]) {
                Some(menu) if closer == Buttons::START => player.choose(menu),
                _ => player.select("Resume"),
            }
        }
        let mut pad = any_pad(random);
        if !closer.is_empty() {
            pad.buttons = (pad.buttons - MENU_BUTTONS) | closer;
        }
        // Letting go of Z is the one change that shows, since it spares a shot: see the test of that.
        pad.buttons |= self.held & Buttons::Z;
        player.step(Some(pad));
        assert!(player.game().screen().is_play());
        self.stray = ((pad.buttons - self.held) | closer, random.u32(..30));
        self.released = self.held - pad.buttons;
    }
}

#[test]
fn play_goes_on_as_if_it_had_never_stopped() {
    let flights = ["target-practice", "postcards", "free-glider", "free-gyrocopter"];
    for course in flights.into_iter().chain(["range", "cannonball-1", "duel", "skyshot-1"]) {
        for seed in 0..4 {
            let mut pair = Pair::new(course, seed);
            let (mut extra, mut interruptions) = (Buttons::empty(), 0);
            for step in 0..STEPS {
                if pair.stray.0.is_empty() && pair.random.u8(..30) == 0 {
                    pair.interrupt();
                    interruptions += 1;
                }
                if pair.random.u8(..20) == 0 {
                    extra = any_pad(&mut pair.random).buttons
                        & (Buttons::Z | Buttons::R | Buttons::C_UP);
                }
                let pad = pair.calm.hosted.autopilot_pad();
                pair.step(Pad { buttons: pad.buttons | extra, ..pad });
                let [calm, troubled] = [&pair.calm, &pair.troubled].map(Player::game);
                let digests = [calm, troubled].map(|it| match it.cannon() {
                    Some((cannon, _)) => cannon.digest(),
                    None => it.flight().digest(),
                });
                let place = format_args!("{course}, seed {seed}, step {step}");
                assert_eq!(digests[0], digests[1], "{place}");
                assert_eq!(calm.viewpoint(), troubled.viewpoint(), "{place}");
                if !calm.screen().is_play() {
                    break;
                }
            }
            assert!(interruptions > 10, "{course}, seed {seed}: {interruptions}");
            if flights.contains(&course) && seed == 0 {
                crash_and_replay(&mut pair.troubled);
            }
        }
    }
}

/// Ends the flight, and checks that its replay ends on the same bits.
fn crash_and_replay(player: &mut Player) {
    player.hold_until(stick(40, 85), |game| game.screen() == Screen::Results);
    let flown = player.game().flight().clone();
    player.choose("Replay");
    player.hold_until(Pad::default(), |game| game.flight().outcome().is_some());
    assert_eq!((player.game().screen(), player.game().flight()), (Screen::Replay, &flown));
}

#[test]
fn a_sight_that_is_let_go_of_while_play_is_stopped_is_lowered_without_a_shot() {
    let stops: [fn(&mut Player); 4] = [
        |player| (0..2).for_each(|_| player.press(Buttons::START)),
        |player| {
            player.hold(buttons(Buttons::Z | Buttons::START), 30);
            player.press(Buttons::A);
        },
        |player| (0..30).for_each(|_| player.step(None)),
        // Z stays down throughout, but it no longer aims.
        |player| {
            player.press(Buttons::START);
            ["Options", "Controls", "Buttons", "Buttons"]
                .into_iter()
                .for_each(|it| player.choose(it));
            player.hold(buttons(Buttons::Z | Buttons::START), 5);
        },
    ];
    let shots = |player: &Player| {
        let flight = player.game().flight();
        flight.photos().len() + flight.missiles().count()
    };
    for course in ["postcards", "target-practice"] {
        for stop in stops {
            let mut player = Player::at_title();
            player.start(course);
            player
                .autopilot_until(|game| game.flight().is_aloft() && game.flight().time_s() > 12.0);
            let before = shots(&player);
            player.hold(buttons(Buttons::Z), 30);
            stop(&mut player);
            player.wait(5);
            assert_eq!((player.game().flight().is_aiming(), shots(&player)), (false, before));
            player.press(player.game().options().layout.buttons()[2]);
            assert_eq!(shots(&player), before + 1);
            crash_and_replay(&mut player);
        }
    }
}

#[test]
fn a_stick_that_is_held_through_a_pause_or_the_results_is_not_taken_for_its_rest() {
    let mut player = Player::at_title();
    player.start("practice-gyrocopter");
    player.hold(Pad { buttons: Buttons::START, ..stick(20, 0) }, 100);
    player.hold(stick(20, 0), 100);
    assert_eq!(player.game().calibration(), Calibration::default());
    player.press(Buttons::START);
    player.finish();
    player.hold(stick(20, -12), 100);
    let Calibration { x, y } = player.game().calibration();
    assert_eq!([x.centre, y.centre], [0, 0]);
}

#[test]
fn a_button_that_is_held_into_a_new_go_does_nothing_until_it_is_pressed_again() {
    let mut player = Player::at_title();
    player.start("postcards");
    player.hold(buttons(Buttons::Z), 30);
    player.press(Buttons::START);
    player.select("Retry");
    player.hold(buttons(Buttons::Z | Buttons::A), 30);
    player.wait(30);
    player.expect("screen=flight photos=0");

    // From the cannon to its glider, with the hurrying button still down.
    player.start("skyshot-1");
    player.autopilot_until(|game| game.cannon().unwrap().0.shot().is_some_and(|it| it.is_pilot()));
    player.hold(buttons(Buttons::Z), 60);
    player.hold(buttons(Buttons::Z | Buttons::A), 30);
    assert!(!player.game().flight().craft().is_flaring());
    player.wait(30);
    player.expect("screen=flight photos=0");
}
