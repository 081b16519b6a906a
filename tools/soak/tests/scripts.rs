//! The soak's scripts, written but not played in ares.

use std::path::Path;
use std::sync::LazyLock;

use updraft_soak::{Shard, Soak};

static PACK: LazyLock<Vec<u8>> =
    LazyLock::new(|| updraft_baker::pack::bake(Path::new("../..")).unwrap());

fn soak(shards: &[Shard]) -> Soak<'_> {
    Soak { pack: &PACK, shards, seed: 1, command: "soak" }
}

/// The career ends as it should too, or its script could not be written.
#[test]
fn the_whole_soak_reaches_every_screen_and_course() {
    let coverage = soak(&Shard::all().collect::<Vec<_>>()).survey().unwrap();
    assert!(coverage.contains("Album"), "{coverage}");
}

/// The survey fails if anything is left out. The other shards take no seed.
#[test]
fn so_does_any_other_seed() {
    let random: Vec<_> = Shard::all().filter(|it| it.to_string().starts_with("random")).collect();
    for seed in [2, 3, u64::MAX] {
        let coverage = Soak { seed, ..soak(&random) }.survey().unwrap();
        assert!(coverage.contains("Album"), "{coverage}");
    }
}

#[test]
fn a_shard_can_be_drawn_and_heard_and_is_the_same_each_time() {
    let shards = ["random-2".parse().unwrap()];
    assert_eq!(soak(&shards).rehearse().unwrap(), soak(&shards).survey().unwrap());
}
