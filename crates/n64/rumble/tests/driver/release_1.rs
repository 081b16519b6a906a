//! The example in the manual of release 1.0.0, whose calls every later release keeps.

use updraft_rumble::{Controllers, Port, Rumble, Strength};

use crate::model::{Accessory, Wire};
use crate::rig::NTSC_US;

#[test]
fn its_example_reads_the_pad_and_rumbles_at_six_sixteenths() {
    let wire = Wire::with(Some(Accessory::Rumble));
    let (bus, elapsed_us) = (wire.clone(), NTSC_US);
    let mut controllers = Controllers::new(bus);
    let mut running_frames = 0;
    for _ in 0..160 {
        let pad = controllers.update(elapsed_us, Rumble::player(Strength::new(6)));
        assert!(pad.is_some());
        running_frames += u32::from(controllers.read_motor(Port::One) == Some(true));
    }
    assert!((56..=64).contains(&running_frames), "{running_frames}");
}
