//! A console that runs frames, and checks the rules of the bus in every one of them.

use std::cell::RefMut;

use updraft_rumble::{
    CartridgeBus, Controllers, FRAME_BUDGET_US, Pad, Port, PortStatus, Rumble, Strength,
};

use crate::model::{Accessory, IDENTIFY, READ_PAD, Wire, World};

pub const NTSC_US: u32 = 16_715;
pub const PAL_US: u32 = 20_000;
pub const FULL: Rumble = Rumble::player(Strength::FULL);
/// Frames in which any change is noticed and dealt with.
pub const SETTLE: usize = 90;

pub struct Rig {
    wire: Wire,
    pub controllers: Controllers<Wire>,
    /// Each frame asks for a turn on the cartridge's channel.
    pub is_saving: bool,
    /// A write that lands on saved games does not fail the frame.
    pub expects_stray_writes: bool,
    /// Each frame is in two halves, with this much time for the second.
    pub spare_us: Option<u32>,
    /// What reading the other pads adds to the budget.
    pub more_budget_us: u32,
    /// Turns that were granted.
    pub cartridge_turns: usize,
    /// The last frame's time on the bus.
    pub bus_us: u64,
    /// When each port's last identify ended.
    identified_us: [u64; 4],
}

impl Rig {
    pub fn boot(wire: Wire) -> Self {
        let controllers = Controllers::new(wire.clone());
        let identified_us = [wire.world().now_us; 4];
        Self {
            wire,
            controllers,
            is_saving: false,
            expects_stray_writes: false,
            spare_us: None,
            more_budget_us: 0,
            cartridge_turns: 0,
            bus_us: 0,
            identified_us,
        }
    }

    /// A controller with a Rumble Pak in port one, some frames after boot, with an empty log.
    pub fn rumbling() -> Self {
        let mut rig = Self::boot(Wire::with(Some(Accessory::Rumble)));
        rig.run(5, Rumble::OFF);
        rig.world().log.clear();
        rig
    }

    pub fn world(&self) -> RefMut<'_, World> {
        self.wire.world()
    }

    pub fn status(&self, port: Port) -> PortStatus {
        self.controllers.ports()[port.index()]
    }

    /// Updates the driver, `elapsed_us` after the last time.
    pub fn frame(&mut self, elapsed_us: u32, rumble: Rumble) -> Option<Pad> {
        let (first, start_us) = {
            let world = self.world();
            (world.log.len(), world.now_us)
        };
        let pad = match self.spare_us {
            Some(_) => self.controllers.begin_frame(elapsed_us, rumble),
            None => self.controllers.update(elapsed_us, rumble),
        };
        if self.is_saving
            && let Some(bus) = self.controllers.cartridge_turn()
        {
            bus.transfer_to_cartridge(&[IDENTIFY], &mut [0; 3]);
            bus.transfer_to_cartridge(&[4, 0], &mut [0; 8]);
            self.cartridge_turns += 1;
        }
        if let Some(spare_us) = self.spare_us {
            assert!(self.world().log[first..].iter().all(|sent| sent.command.len() == 1));
            self.controllers.end_frame(spare_us);
        }
        let mut world = self.wire.world();
        self.bus_us = world.now_us - start_us;
        assert!(self.bus_us <= u64::from(FRAME_BUDGET_US + self.more_budget_us), "over budget");
        assert!(world.stray_writes == 0 || self.expects_stray_writes, "wrote on saved games");
        for sent in &world.log[first..] {
            let identified_us = &mut self.identified_us[sent.port.index()];
            match sent.command[0] {
                IDENTIFY => *identified_us = sent.end_us,
                READ_PAD => assert!(sent.start_us >= *identified_us + 2_000, "read too soon"),
                _ => {}
            }
        }
        world.now_us = start_us + u64::from(elapsed_us.max(NTSC_US));
        pad
    }

    /// Runs NTSC frames and returns the last one's pad.
    pub fn run(&mut self, frames: usize, rumble: Rumble) -> Option<Pad> {
        (0..frames).fold(None, |_, _| self.frame(NTSC_US, rumble))
    }
}
