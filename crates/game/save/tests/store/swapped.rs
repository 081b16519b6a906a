//! Saves whose bytes a converter has swapped.

use updraft_save::{Status, read_image};

use crate::rig::{Rig, full_save};

#[test]
fn a_swapped_save_opens_and_is_written_on_like_any_other() {
    let saves = [1, 2, 3, 4].map(full_save);
    for word_bytes in [2, 4, 8] {
        let mut memory = Rig::after(&saves[..2]).memory();
        memory.chunks_mut(word_bytes).for_each(<[u8]>::reverse);
        assert_eq!(read_image(&memory), (saves[1].clone(), Status::Ready));
        let mut rig = Rig::holding(&memory);
        assert_eq!((rig.store.save(), rig.store.status()), (&saves[1], Status::Ready));

        // The first write leaves one copy in each order.
        for save in &saves[2..] {
            assert_eq!(rig.write(save), Status::Ready);
            assert_eq!(rig.reloaded(), *save);
        }
        assert_eq!(rig.memory(), Rig::after(&saves).memory());
    }
}

#[test]
fn a_swapped_save_survives_losing_power_in_any_frame_of_the_next_write() {
    let (old, new) = (full_save(1), full_save(2));
    let mut memory = Rig::after(&[full_save(0), old.clone()]).memory();
    memory.chunks_mut(4).for_each(<[u8]>::reverse);
    let mut rig = Rig::holding(&memory);
    rig.store.write(&new);
    while rig.store.status() == Status::Writing {
        assert!([&old, &new].contains(&&rig.reloaded()));
        rig.run(1);
    }
    assert_eq!(rig.reloaded(), new);
}
