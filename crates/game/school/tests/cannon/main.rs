//! The cannon games, played through the controller on the levels that ship.

mod cannonball;
mod duel;
mod levels;
mod puzzle;
mod range;
mod rig;
mod siege;
mod skyshot;
mod structures;
mod wild;
