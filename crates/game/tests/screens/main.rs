//! The whole game, played through its inputs alone.

mod career;
mod flying;
mod menus;
mod player;
mod ports;
mod wild;
