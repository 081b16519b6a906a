//! The whole game, played through its inputs alone.

mod flying;
mod menus;
mod player;
mod ports;
mod wild;
