//! The `n64` crate's drawing, beyond what the examples use.

use updraft_rdp_model::{SET_UP, validate};

use crate::support::{KIT_TEST, Trial};

#[test]
fn it_draws_at_its_limits_and_within_the_rdps_rules() {
    let log = Trial::of("kit.txt", &KIT_TEST).passes();
    let words = log.lines().filter_map(|line| line.strip_prefix("rdp "));
    let words = words.map(|word| u64::from_str_radix(word, 16).unwrap());
    let frame: Vec<_> = SET_UP.into_iter().chain(words).collect();
    assert!(frame.len() > 1000, "{} words", frame.len());
    assert_eq!(validate(&frame).first().map(ToString::to_string), None);
}
