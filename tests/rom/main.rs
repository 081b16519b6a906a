//! Tests that run the release ROM in ares and mupen64plus, through `cargo xtask run` as a user would.

mod air;
mod cannon;
mod courses;
mod examples;
mod foreign;
mod frames;
mod game;
mod hardware;
mod harness;
mod kit;
mod large_program;
mod microcode;
mod mishaps;
mod mupen;
mod profile;
mod release_1;
mod rumble;
mod school;
mod soak;
mod sound;
mod starter;
mod support;
mod together;
