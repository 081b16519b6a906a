//! The microcode in ares and in mupen64plus, against its reference on this machine.

#[path = "../../../crates/n64/console/examples/microcode_test/cases.rs"]
mod cases;
mod compare;
#[path = "../../../crates/n64/geometry/tests/reference/support/decode.rs"]
mod decode;
#[expect(dead_code, reason = "only the ROM's scenes use some models")]
#[path = "../../../crates/n64/console/examples/microcode_test/models.rs"]
mod models;

use std::sync::LazyLock;

use compare::Errors;
use decode::{Triangle, sections};
use updraft_cartridge::Rom;
use updraft_geometry::{Counts, reference};

use crate::support::{MICROCODE_TEST, Trial, changed};

static LOG: LazyLock<String> =
    LazyLock::new(|| Trial::of("microcode.txt", &MICROCODE_TEST).passes());

fn log_in_mupen64plus() -> String {
    let compat = changed(&MICROCODE_TEST, "microcode_test-compat.z64", |bytes| {
        let rom = Rom::parse(bytes.clone()).unwrap().with_boot_stub("microcode compat").unwrap();
        *bytes = rom.bytes().into();
    });
    let trial = Trial::of_text("expect log \"@end\"", &compat);
    trial.with(&["--emulator", "mupen64plus", "--cpu", "interpreter"]).passes()
}

/// What came of one suite.
struct Output {
    counts: Counts,
    sections: Vec<(u64, Vec<Triangle>)>,
}

impl Output {
    fn of_microcode(log: &str, suite: &str) -> Self {
        let (_, rest) = log.split_once(&format!("suite {suite} ")).unwrap();
        let mut lines = rest.lines();
        let numbers: Vec<u32> =
            lines.next().unwrap().split(' ').map(|it| it.parse().unwrap()).collect();
        let [words, submitted, drawn, dropped] = numbers[..] else { panic!("{numbers:?}") };
        let lines = lines.take_while(|line| !line.starts_with("suite "));
        let texts =
            lines.filter_map(|line| line.strip_prefix("words ")).flat_map(|line| line.split(' '));
        let output: Vec<_> = texts.map(|text| u64::from_str_radix(text, 16).unwrap()).collect();
        assert_eq!(output.len(), words as usize);
        let output = Self {
            counts: Counts { words, submitted, drawn, dropped },
            sections: sections(&output),
        };
        assert_eq!(output.triangles().count(), drawn as usize);
        output
    }

    fn of_reference(suite: &str) -> Self {
        let suite = cases::SUITES.iter().find(|known| known.name == suite).unwrap();
        let mut room = vec![0; models::BAKED_BYTES + 8];
        let start = room.as_ptr().align_offset(8);
        let baked = &mut room[start..];
        let (mut list, mut output) = (vec![0; 8192], vec![0; suite.output_words]);
        suite.build(&mut list, &models::Models::bake(baked), baked);
        let counts = reference::run(&list, &[baked], &mut output);
        let output = &output[..counts.words as usize];
        let line = format!("reference {} {:x}\n", suite.name, cases::checksum(output));
        assert!(LOG.contains(&line), "the reference gives other bits on the console");
        Self { counts, sections: sections(output) }
    }

    fn passed(&self) -> Vec<u64> {
        self.sections.iter().map(|section| section.0).collect()
    }

    fn triangles(&self) -> impl Iterator<Item = &Triangle> {
        self.sections.iter().flat_map(|section| &section.1)
    }
}

/// Holds a suite to the tolerances in docs/rust/microcode.md.
fn matches_the_reference(log: &str, suite: &str, least_drawn: usize) {
    let (microcode, reference) = (Output::of_microcode(log, suite), Output::of_reference(suite));
    assert_eq!(microcode.passed(), reference.passed());
    assert_eq!(microcode.counts.submitted, reference.counts.submitted);
    assert_eq!(microcode.counts.dropped, 0);
    let mut errors = Errors::default();
    for (found, expected) in microcode.sections.iter().zip(&reference.sections) {
        errors.add(&found.1, &expected.1);
    }
    println!("{suite}: {errors:.3?}, and the reference drew {}", reference.counts.drawn);
    assert!(errors.drawn >= least_drawn, "the suite shows too little");
    assert!(errors.drawn.abs_diff(reference.counts.drawn as usize) <= errors.drawn / 50);
    assert!(errors.twins >= errors.drawn * 3 / 4);
    assert!(errors.gap <= 0.1);
    assert!(errors.edge <= 0.36);
    assert!(errors.twin_attribute <= 0.125);
    assert!(errors.attribute <= 0.5);
}

macro_rules! suites {
    ($($test:ident: $suite:literal, $least_drawn:literal;)*) => {
        $(
            #[test]
            fn $test() {
                matches_the_reference(&LOG, $suite, $least_drawn);
            }
        )*

        #[test]
        fn every_suite_matches_in_mupen64plus_too() {
            let log = log_in_mupen64plus();
            $(matches_the_reference(&log, $suite, $least_drawn);)*
        }
    };
}

suites! {
    small_triangles_match: "small", 300;
    large_triangles_match: "large", 300;
    huge_triangles_match: "huge", 300;
    triangles_across_the_near_plane_match: "near", 300;
    degenerate_triangles_match: "degenerate", 100;
    a_craft_matches_from_the_cockpit_outwards: "craft", 1000;
    ground_matches_from_2_m_to_12_km: "ground", 1000;
    morphed_ground_and_meshes_match: "morphed", 300;
    props_match_at_the_far_corner_of_an_island: "props", 300;
    commands_pass_through_in_order: "passed", 100;
    triangles_without_shade_or_with_a_mean_colour_match: "flat", 300;
    any_viewport_maps_culls_and_clips_alike: "views", 300;
    provisional_commands_are_taken_back_alike: "provisional", 50;
    an_empty_list_writes_nothing: "empty", 0;
}

#[test]
fn a_full_output_drops_meshes_and_keeps_the_rest() {
    for output_of in [|suite| Output::of_microcode(&LOG, suite), Output::of_reference] {
        let [roomy, short, bare, refused] =
            ["crowd", "crowd-short", "crowd-bare", "crowd-refused"].map(output_of);
        for output in [&short, &bare] {
            assert_eq!(output.passed(), roomy.passed());
            assert_eq!(output.counts.drawn + output.counts.dropped, roomy.counts.drawn);
        }
        assert!(short.counts.drawn > 200 && short.counts.dropped > 200, "{:?}", short.counts);
        let carried = short.triangles().filter(|it| it.sample(it.corners[0]).texel.is_none());
        assert_eq!(carried.count(), 8);
        assert_eq!(bare.counts.drawn, 0);
        assert_eq!(refused.counts, Counts::default());
    }
}

#[test]
fn the_rdp_paints_the_same_picture_from_both_with_no_cracks() {
    let pictures: Vec<_> = LOG.lines().filter(|line| line.starts_with("picture ")).collect();
    assert_eq!(pictures.len(), 2);
    for line in pictures {
        let [holes, differing] = [" holes=", " differing="].map(|key| {
            line.split_once(key).unwrap().1.split(' ').next().unwrap().parse::<u32>().unwrap()
        });
        assert!(holes == 0 && differing <= 40, "{line}");
    }
}
