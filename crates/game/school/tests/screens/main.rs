//! The whole game, played through its inputs alone.

mod career;
mod flying;
mod going_wrong;
mod hangar;
mod helping;
mod interruptions;
mod logbook;
mod many_courses;
mod menus;
mod player;
mod ports;
mod reading;
mod results;
mod together;
mod wild;
