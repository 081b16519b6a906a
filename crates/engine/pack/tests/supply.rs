//! Seeded frames against a shelf in memory.

use updraft_pack::{HostShelf, LEAST_STOCK_BYTES, STOCK_BYTES, Shelf, Span, Stock};

const ENTRY_OFFSET: u32 = 4096;

/// A pack of noise, cut into parts of up to 5 KiB.
fn pack(random: &mut fastrand::Rng) -> (Vec<u8>, Vec<Span>) {
    let mut end = 0_u32;
    let part = |_| {
        let (offset, bytes) = (end, 8 * random.u32(1..640));
        end = (offset + bytes).next_multiple_of(16);
        Span { offset: offset.into(), bytes: bytes.into() }
    };
    let parts = (0..900).map(part).collect();
    let mut bytes = vec![0; (ENTRY_OFFSET + end) as usize];
    random.fill(&mut bytes);
    (bytes, parts)
}

#[test]
fn what_this_frame_and_the_last_were_given_is_whole() {
    [STOCK_BYTES, LEAST_STOCK_BYTES].into_iter().for_each(drift_through_parts);
}

fn drift_through_parts(room_bytes: usize) {
    let mut random = fastrand::Rng::with_seed(15);
    let (pack, parts) = pack(&mut random);
    let (mut stock, mut shelf) =
        (Stock::default(), HostShelf { pack: &pack, room: &mut vec![0; room_bytes] });
    let (mut last, mut refusals) = (Vec::new(), 0);
    for frame in 0..600 {
        // A window that drifts through the parts, and now and then is too large for the room.
        let count = if frame % 50 == 49 { 400 } else { 70 };
        let asked = (0..count).map(|_| &parts[(3 * frame + random.usize(..count)) % parts.len()]);
        let mut given = Vec::new();
        let fetched = stock.frame(&mut shelf, |supply| {
            given.extend(asked.map(|part| (part, supply.need(ENTRY_OFFSET, part))));
        });
        let is_refused = given.iter().any(|(_, address)| address.is_none());
        assert_eq!(fetched.is_out_of_room, is_refused);
        assert!(!is_refused || matches!(frame % 50, 49 | 0), "frame {frame} had no room");
        refusals += u32::from(is_refused);
        for (part, address) in given.iter().chain(&last) {
            let Some(baked) = address else { continue };
            let place = baked.address.wrapping_sub(shelf.address());
            let expected = part.of(&pack[ENTRY_OFFSET as usize..]);
            assert!(shelf.room[place as usize..].starts_with(expected), "in frame {frame}");
        }
        last = given;
    }
    assert!(refusals > 0);
}

#[test]
fn a_part_is_fetched_once_and_within_the_allowance() {
    let pack = vec![0; 20_000];
    let (mut stock, mut shelf) =
        (Stock::default(), HostShelf { pack: &pack, room: &mut vec![0; STOCK_BYTES] });
    let parts = [0, 4000, 8000].map(|offset| Span { offset: offset.into(), bytes: 3000.into() });
    for (count, bytes) in [(2, 6016), (3, 3008), (3, 0)] {
        let fetched = stock.frame(&mut shelf, |supply| {
            let given = parts.iter().filter_map(|part| supply.want(ENTRY_OFFSET, part, 7000));
            assert_eq!(given.count(), count);
        });
        assert_eq!((fetched.bytes, fetched.is_short), (bytes, count < 3));
    }
}
