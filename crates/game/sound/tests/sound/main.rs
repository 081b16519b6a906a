//! The game's own bank, mixed and measured.

mod caves;
mod listener;
mod mixer;
mod music;
mod sources;
mod studio;
