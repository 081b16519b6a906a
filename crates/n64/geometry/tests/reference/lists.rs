//! Passing commands through, and running out of room in the list.

use proptest::collection::vec;
use proptest::prelude::*;
use updraft_geometry::{DrawList, Finished, Style, Transform, Vertex, reference};
use updraft_math::{Mat3, Vec3};

use crate::support::decode::sections;
use crate::support::{draw, seeded};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_list_keeps_every_call_up_to_the_first_that_does_not_fit(
        calls in vec((vec(any::<u64>(), 0..9), any::<bool>()), 0..20),
        room in 2..120_usize,
    ) {
        let mut words = vec![0; room];
        let mut list = DrawList::new(&mut words);
        for (commands, ends_run) in &calls {
            list.rdp(commands);
            if *ends_run {
                list.haze(100.0);
            }
        }
        let Finished { words: length, complete, .. } = list.finish();
        let mut output = [0; 200];
        let written = reference::run(&words[..length], &[], &mut output).words as usize;
        let first = |count| calls[..count].iter().flat_map(|call| call.0.clone()).collect::<Vec<_>>();
        let least = if complete { calls.len() } else { 0 };
        prop_assert!((least..=calls.len()).any(|count| first(count) == output[..written]));
        prop_assert!(complete || length + 9 > room);
    }
}

#[test]
fn consecutive_runs_share_a_header_as_far_as_it_can_count() {
    for (calls, headers) in [(3, 1), (20_000, 2)] {
        let mut words = vec![0; 100_000];
        let mut list = DrawList::new(&mut words);
        (0..calls).for_each(|call| list.rdp(&[call as u64; 4]));
        let Finished { words: length, complete, .. } = list.finish();
        assert_eq!((length, complete), (4 * calls + headers + 2, true));
        let mut output = vec![0; 4 * calls];
        reference::run(&words, &[], &mut output);
        assert!(output.iter().enumerate().all(|(index, &word)| word == index as u64 / 4));
    }
}

#[test]
fn provisional_commands_are_sent_only_if_a_triangle_follows_them() {
    let corner = |x, y| Vertex { position: [x, y, 9], ..Vertex::default() };
    let corners = [corner(0, 0), corner(5, 0), corner(0, 5)];
    let (mut words, mut output) = ([0; 256], [0; 64]);
    let mut list = DrawList::new(&mut words);
    list.transform(&Transform::new(Mat3::IDENTITY, Vec3::ZERO));
    let (drawn, culled) = ([0, 1, 2], [0, 2, 1]);
    for (word, triangles) in [(1, &[culled][..]), (2, &[culled, drawn]), (3, &[])] {
        list.rdp_if_drawn(&[word]);
        triangles.iter().for_each(|&it| list.triangles(&corners, &[it], Style::CULL_BACK));
    }
    list.rdp(&[4]);
    list.triangles(&corners, &[drawn], Style::CULL_BACK);
    list.rdp_if_drawn(&[5, 6]);
    assert!(list.finish().complete);
    let written = reference::run(&words, &[], &mut output).words as usize;
    let sent: Vec<_> = sections(&output[..written]).iter().map(|it| (it.0, it.1.len())).collect();
    assert_eq!(sent, [(0, 0), (2, 1), (4, 1)]);
}

#[test]
fn settings_out_of_range_do_no_harm() {
    for value in [f32::NAN, f32::INFINITY, -f32::MAX, 0.0, 1e-42] {
        let vector = Vec3::splat(value);
        let drawn = draw(&[], |list| {
            let matrix = Mat3::from_cols(vector, vector, vector);
            list.transform(&Transform { matrix, translation: vector, depth_pull: value });
            list.light(vector, vector, vector);
            list.haze(value);
            list.ground_detail(value, value);
            list.triangles(&[Vertex::default(); 3], &[[0, 1, 2]], Style::all());
        });
        assert_eq!(drawn, []);
    }
}

#[test]
#[should_panic(expected = "aligned to 8 bytes")]
fn misaligned_baked_data_is_refused() {
    let bytes = [0; 24];
    let start = bytes.as_ptr().align_offset(8) + 1;
    DrawList::new(&mut [0; 8]).mesh(&bytes[start..start + 8], Style::empty());
}
