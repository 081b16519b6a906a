//! The game's RAM map, for host code that must keep to the console's sizes.

const SIZES: &str = include_str!("../../../ld/console.ld");

/// The room for one draw list, in 64-bit words.
pub fn list_words() -> usize {
    bytes("LIST_BYTES") / size_of::<u64>()
}

/// The room for one frame's RDP commands, in 64-bit words.
pub fn stream_words() -> usize {
    bytes("STREAM_BYTES") / size_of::<u64>()
}

fn bytes(name: &str) -> usize {
    let kibibytes = SIZES.lines().find_map(|line| {
        line.strip_prefix(name)?.strip_prefix(" = ")?.strip_suffix("K;")?.parse::<usize>().ok()
    });
    1024 * kibibytes.unwrap_or_else(|| panic!("ld/console.ld needs a line like `{name} = 64K;`"))
}
