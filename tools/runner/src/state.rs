//! A state report: `key=value` pairs between spaces.

use std::fmt;

/// The rate of the console's Count register.
const TICKS_PER_SECOND: f64 = 46_875_000.0;

/// One report, from the ROM or from its twin.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State(String);

impl State {
    /// Takes the pairs, and adds `seconds` of emulated time if they have `ticks`.
    pub fn new(pairs: &str) -> Self {
        let mut state = Self(pairs.trim().to_owned());
        if let Some(ticks) = state.get("ticks").and_then(number) {
            state.0 += &format!(" seconds={:.6}", ticks / TICKS_PER_SECOND);
        }
        state
    }

    /// The value of `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.split(' ').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
    }
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// Reads a plain decimal. Exponents are left out, so that a hexadecimal digest is never one.
pub fn number(text: &str) -> Option<f64> {
    let plain = text.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte));
    text.parse().ok().filter(|_| plain)
}
