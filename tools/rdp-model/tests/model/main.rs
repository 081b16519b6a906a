//! The rules and the charges, on small frames.

mod charges;
mod frames;
mod rules;
