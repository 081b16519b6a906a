//! Mistakes in the sources.

use updraft_baker::sound::bake_bank;
use updraft_baker::source::Source;

use crate::studio::source_path;

#[test]
fn each_mistake_names_its_line_and_its_cause() {
    for (file, right, wrong, cause) in [
        ("waves.toml", "rate_hz = 12560", "rate_hz = 12", "from 1000 to 44128"),
        ("waves.toml", "root = \"c5\"", "root = \"h5\"", "not a note"),
        ("waves.toml", "[sine]\nroot = \"c5\"", "[sine]\nroot = \"a8\"", "must be over twice"),
        ("instruments.toml", "wave = \"flute\"", "wave = \"flue\"", "no wave of this name"),
        (
            "instruments.toml",
            "wave = \"rotor\"\nlevel = 0.3",
            "wave = \"kick\"\nlevel = 0.3",
            "must loop",
        ),
        ("effects.toml", "[ring]", "[kazoo]\nplay.tick = \"x\"\n[ring]", "no effect of this name"),
        ("effects.toml", "play.blip", "play.blop", "no such instrument"),
        ("effects.toml", "step_s = 0.05", "step_s = 0", "0.025 s or more"),
        ("tunes/title.toml", "\"bridge\",", "\"brigde\",", "no section of this name"),
        ("tunes/title.toml", "like = \"question\"", "like = \"together\"", "not itself `like`"),
        ("tunes/title.toml", "wood = \"x..x", "block = \"x..x", "no part of this name"),
        ("tunes/title.toml", "e5:4 r |", "e5:4 |", "has 12 steps, not 16"),
        ("tunes/title.toml", "d6:3! bb5", "d8:3! bb5", "too high for pan"),
        ("tunes/title.toml", "X... ..o. x... ....", "r:16 | % | %", "3 bars do not go evenly"),
    ] {
        let text = std::fs::read_to_string(source_path(file)).unwrap();
        let line = 1 + text[..text.find(right).expect(right)].matches('\n').count();
        let baked = bake_bank(|name| match name == file {
            true => Source::from_bytes(name, text.replacen(right, wrong, 1).as_bytes()),
            false => Source::read(source_path(name)),
        });
        let error = baked.expect_err(wrong).to_string();
        assert!(error.starts_with(&format!("{file}:{line}:")) && error.contains(cause), "{error}");
    }
}
