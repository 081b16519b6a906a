//! The gunnery range.

use updraft_cannon::{Assessment, Event, Height, Phase, Range, Row, Rules, Struck};
use updraft_flight::Medal;
use updraft_rumble::{Buttons, Strength};
use updraft_wording::Units;

use crate::rig::Rig;

impl Rig {
    pub fn range(&self) -> &Range {
        let Rules::Range(range) = self.cannon.rules() else { unreachable!() };
        range
    }

    fn select(&mut self, row: Row) {
        while self.range().row != row {
            self.press(Buttons::DOWN, 1);
        }
    }

    /// Works the panel, and waits for the computer. In a puzzle the speed is that of whole bags.
    pub fn set(
        &mut self,
        target: &str,
        shell: usize,
        speed_mps: u16,
        height: Height,
    ) -> Assessment {
        let settings: [&dyn Fn(&Self) -> bool; 4] = [
            &|rig| rig.level.targets[rig.field().target].name == target,
            &|rig| rig.range().shell == shell,
            &|rig| rig.range().speed_mps == speed_mps,
            &|rig| rig.range().height == height,
        ];
        for (row, is_set) in Row::ALL.into_iter().zip(settings) {
            self.select(row);
            while !is_set(self) {
                let is_less = row == Row::Speed && self.range().speed_mps > speed_mps;
                self.press(if is_less { Buttons::LEFT } else { Buttons::RIGHT }, 1);
            }
        }
        self.wait(|rig| rig.field().computer.answer().is_some());
        self.range().assessment(self.field(), &self.level)
    }

    pub fn shoot(&mut self) -> Option<Struck> {
        self.press(Buttons::A, 1);
        self.wait(|rig| matches!(rig.field().phase, Phase::Review | Phase::Over));
        self.events.iter().rev().find_map(|event| match event {
            Event::Impact { on, .. } => Some(*on),
            _ => None,
        })
    }
}

#[test]
fn the_autopilot_wins_gold_without_wasting_a_shell() {
    let mut rig = Rig::new("range");
    rig.finish();
    assert_eq!([rig.field().fired, rig.field().hits], [8, 8]);
    assert!(rig.cannon.outcome().unwrap().medal >= Some(Medal::Gold));
}

#[test]
fn the_verdict_is_what_then_happens_on_every_target_and_both_arcs() {
    let mut seen = Vec::new();
    for target in Rig::new("range").level.targets {
        for (shell, speed_mps) in [(0, 250), (1, 170), (2, 145)] {
            for height in Height::ALL {
                let mut rig = Rig::new("range");
                let assessment = rig.set(&target.name, shell, speed_mps, height);
                let case = format!("{} {shell} {height:?} {assessment:?}", target.name);
                match assessment {
                    Assessment::Ready => assert_eq!(rig.shoot(), Some(Struck::Target), "{case}"),
                    Assessment::TooWeak => assert_eq!(rig.shoot(), Some(Struck::Armour), "{case}"),
                    _ => {
                        rig.press(Buttons::A, 1);
                        rig.hold(Buttons::empty(), 200);
                        assert!(rig.events.contains(&Event::Refused), "{case}");
                        assert_eq!(rig.field().fired, 0, "{case}");
                    }
                }
                seen.push(assessment);
            }
        }
    }
    for assessment in
        [Assessment::Ready, Assessment::TooWeak, Assessment::Blocked, Assessment::OutOfRange(None)]
    {
        assert!(seen.contains(&assessment), "{assessment:?}");
    }
}

#[test]
fn out_of_range_names_the_least_speed_that_will_do() {
    let mut rig = Rig::new("range");
    let Assessment::OutOfRange(Some(least_mps)) = rig.set("Hilltop", 0, 120, Height::Low) else {
        panic!("{}", rig.report());
    };
    rig.press(Buttons::A, 1);
    assert_eq!(rig.message(), format!("Out of range / It needs {least_mps} m/s"));
    rig.units = Units::Imperial;
    rig.press(Buttons::A, 1);
    let least_ftps = (f32::from(least_mps) / 0.3048).round();
    assert_eq!(rig.message(), format!("Out of range / It needs {least_ftps} ft/s"));
    rig.select(Row::Speed);
    for speed_mps in 121..=least_mps {
        rig.press(Buttons::Z | Buttons::RIGHT, 1);
        rig.wait(|rig| rig.field().computer.answer().is_some());
        let assessment = rig.range().assessment(rig.field(), &rig.level);
        assert_eq!(assessment == Assessment::Ready, speed_mps == least_mps, "{speed_mps}");
    }
}

#[test]
fn a_blocked_arc_is_refused_and_the_other_offered() {
    let mut rig = Rig::new("range");
    assert_eq!(rig.set("Fjord", 0, 300, Height::Low), Assessment::Blocked);
    rig.press(Buttons::A, 1);
    assert_eq!(rig.message(), "The low arc is blocked / Take the high one");
    assert_eq!(rig.set("Fjord", 0, 300, Height::High), Assessment::Ready);
}

#[test]
fn recoil_and_impact_are_felt_and_then_stop() {
    let mut rig = Rig::new("range");
    rig.press(Buttons::A, 1);
    for phase in [Phase::Flying, Phase::Review] {
        rig.wait_for(phase);
        assert!(rig.cannon.rumble().player > Strength::OFF);
        rig.hold(Buttons::empty(), 60);
        assert_eq!(rig.cannon.rumble().player, Strength::OFF);
    }
}

#[test]
fn endless_firing_keeps_to_the_pool() {
    let mut rig = Rig::new("range");
    assert_eq!(rig.set("Fort", 0, 320, Height::High), Assessment::TooWeak);
    while rig.field().fired < 40 {
        rig.press(Buttons::A, 1);
        rig.wait_for(Phase::Flying);
        rig.press(Buttons::B, 1);
    }
    assert!(rig.field().shots.is_full());
    rig.wait(|rig| rig.field().shots.is_empty());
    assert!(rig.message().starts_with("Bounced off"));
}
