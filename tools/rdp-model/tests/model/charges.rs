//! The cost model.

use updraft_rdp::{Modes, SYNC_LOAD, SYNC_PIPE, SYNC_TILE, depth_image, load_words};
use updraft_rdp_model::{Assumptions, Feed, Handover, Tally, Timeline, Video, Work};

use crate::frames::*;

/// What `parts` add to a frame.
fn cycles(parts: &[&[u64]], assumptions: Assumptions) -> f64 {
    let ms = |parts| Work::of(&frame(parts)).ms(assumptions);
    (ms(parts) - ms(&[])) * 62_500.0
}

fn tally(words: &[u64]) -> Tally {
    Work::of(&frame(&[words])).materials.into_values().next().unwrap()
}

#[test]
fn every_measurement_from_a_console_is_reproduced_within_a_twentieth() {
    let [beside, usual, off] = [Video::Beside, Video::Apart, Video::Off]
        .map(|video| Assumptions { video, ..Assumptions::default() });
    let (apart, together) = (0x10_0000, 0x38_0000);
    let both = TEST_DEPTH | WRITE_DEPTH;
    for (depth, address, assumptions, measured_ms) in [
        (0, apart, usual, [1.30, 2.53, 2.78, 2.68]),
        (0, apart, beside, [1.31, 2.54, 2.88, 2.82]),
        (both, apart, Assumptions { depth_passes: false, ..usual }, [1.71, 2.84, 2.77, 3.01]),
        (WRITE_DEPTH, apart, off, [2.23, 2.59, 3.55, 3.43]),
        (TEST_DEPTH, apart, off, [2.80, 2.93, 3.73, 3.45]),
        (both, apart, off, [3.61, 3.43, 4.49, 4.45]),
        (both, apart, usual, [3.93, 3.84, 4.96, 4.86]),
        (both, apart, beside, [4.14, 4.06, 5.44, 5.33]),
        (both, together, beside, [4.94, 5.01, 6.42, 6.51]),
    ] {
        let columns = [ONE_CYCLE, TWO_CYCLES, ONE_CYCLE | READ_IMAGE, TWO_CYCLES | READ_IMAGE];
        for (modes, measured_ms) in columns.into_iter().zip(measured_ms) {
            let screen = [depth_image(address), modes | depth, rectangle(320, 240).plain()];
            let ms = Work::of(&frame(&[&screen])).ms(assumptions);
            assert!((ms / measured_ms - 1.0).abs() < 0.05, "{ms} ms for {measured_ms}");
        }
    }
}

#[test]
fn triangles_spans_loads_and_syncs_cost_no_less_than_their_floors() {
    let usual = Assumptions::default();
    let near = |found: f64, least: f64| (least - 1e-6..least * 1.02).contains(&found);
    assert!(near(cycles(&[&triangle(8, [400, 0], [10, 10])], usual), 40.0));
    let sliver = triangle(8, [0, 0], [1, 100]);
    assert!(near(cycles(&[&sliver], usual), 40.0 + 100.0 * 13.0));
    let doubled = Assumptions { span_factor: 2.0, ..usual };
    assert!(near(cycles(&[&sliver], doubled), 40.0 + 100.0 * 25.0));
    assert!(near(cycles(&[&load_words(0, 0, 256)], usual), 700.0));
    assert!(near(cycles(&[&[SYNC_PIPE, SYNC_TILE, SYNC_LOAD]], usual), 108.0));
    assert!(near(cycles(&[&[FILL_MODE, rectangle(319, 239).plain()]], usual), 0.9 * 62_500.0));
}

#[test]
fn blending_and_anti_aliasing_pay_for_an_image_read() {
    let usual = Assumptions::default();
    let screen = |modes, how| cycles(&[&[modes, rectangle(320, 240).plain()]], how);
    let (smooth, read) =
        (Modes::OPAQUE.smooth_edges().command(), screen(ONE_CYCLE | READ_IMAGE, usual));
    assert_eq!(screen(Modes::OPAQUE.translucent().command(), usual), read);
    assert_eq!(screen(smooth, usual), read);
    let unread = Assumptions { anti_aliasing_reads: false, ..usual };
    assert_eq!(screen(smooth, unread), screen(ONE_CYCLE, usual));
}

#[test]
fn a_triangle_is_walked_within_the_scissor() {
    let counts = |corner, size| {
        let tally = tally(&triangle(8, corner, size));
        [tally.covering_triangles, tally.spans, tally.pixels, tally.skipped_rows]
    };
    assert_eq!(counts([10, 10], [100, 100]), [1, 100, 5050, 0]);
    assert_eq!(counts([10, -60], [100, 100]), [1, 40, 820, 60]);
    assert_eq!(counts([-60, 10], [100, 100]), [1, 40, 820, 0]);
    assert_eq!(counts([310, 230], [100, 100]), [1, 10, 100, 0]);
    assert_eq!(counts([-200, -100], [900, 900]), [1, 240, 320 * 240, 100]);
    assert_eq!(counts([-200, 10], [100, 100]), [0; 4]);
}

#[test]
fn a_triangle_between_samples_costs_but_covers_nothing() {
    let mut words = triangle(8, [10, 10], [4, 1]);
    // It now starts a quarter of the way down its only row.
    words[0] += 1 << 16 | 1;
    let Tally { triangles, covering_triangles, spans, .. } = tally(&words);
    assert_eq!([triangles, covering_triangles, spans], [1, 0, 1]);
}

#[test]
fn a_triangle_may_have_its_long_edge_on_the_right_and_a_corner_part_way_down() {
    // From (50, 0) out to (30, 20), and back to (50, 40).
    let first = 8 << 56 | 160 << 32 | 80 << 16;
    let words = [first, 30 << 48 | 1 << 16, 50 << 48, 50 << 48 | 0xFFFF_0000];
    let Tally { spans, pixels, .. } = tally(&words);
    assert_eq!([spans, pixels], [40, 420]);
}

#[test]
fn the_rdp_waits_for_a_late_batch_and_is_held_up_by_every_byte_that_the_rsp_moves() {
    // Each half takes the RDP 1 ms, and the bus 10,000 bytes.
    let frame = [SYNC_PIPE; 2500];
    let byte_ms = 1.0 / 2.2 / 62_500.0;
    let ms = |[first_ms, second_ms]: [f64; 2], read_bytes| {
        let handovers = vec![
            Handover { at_ms: first_ms, words: 1250 },
            Handover { at_ms: second_ms, words: 2500 },
        ];
        let feed = Feed { set_up_words: 0, handovers, read_bytes };
        Timeline::of(&frame, &feed, Assumptions::default()).ms()
    };
    for (found_ms, wanted_ms) in [
        (ms([0.01, 0.02], 0), 2.0 + 20_000.0 * byte_ms),
        (ms([0.01, 0.02], 5000), 2.0 + 25_000.0 * byte_ms),
        (ms([3.0, 3.5], 0), 5.0 + 10_000.0 * byte_ms),
        (ms([0.01, 9.0], 5000), 10.0),
    ] {
        assert!((found_ms - wanted_ms).abs() < 1e-9, "{found_ms} ms for {wanted_ms}");
    }
}
