//! The commands behind make and cargo xtask.

fn main() {}
