//! Bakes the instruments, effects and tunes under `assets/sound`.

mod instrument;
mod notation;
mod score;
mod wave;

use std::collections::BTreeMap;
use std::path::Path;

use miette::{Result, miette};
use toml::Spanned;
use updraft_formats::sound::{Drone, Effect, Tune};
use updraft_mixer::Bank;
use updraft_mixer::bank::Header;
use zerocopy::IntoBytes;

use self::instrument::Orchestra;
use self::score::Songbook;
use crate::blob::Blob;
use crate::source::Source;

/// The tables of a file, by name.
type Tables<T> = BTreeMap<Spanned<String>, T>;

/// A bank, and its tunes' notes.
#[derive(Debug)]
pub struct Baked {
    /// What [`Bank`] reads in place.
    pub bank: Vec<u8>,
    /// What is read as [`updraft_mixer::Scores`].
    pub scores: Vec<u8>,
}

/// The pack's sound entries with their names, from the folder that holds `sound`.
pub fn bake(assets_folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let Baked { bank, scores } =
        bake_bank(|name| Source::read(assets_folder.join("sound").join(name)))?;
    Ok(vec![(Bank::ENTRY.into(), bank), (Bank::SCORES_ENTRY.into(), scores)])
}

/// The bank, from the sources that `read` gives for paths within `assets/sound`.
pub fn bake_bank(read: impl Fn(&str) -> Result<Source>) -> Result<Baked> {
    let orchestra = Orchestra::read(&read("waves.toml")?, &read("instruments.toml")?)?;
    let (mut tunes, mut effects) = (Songbook::new(&orchestra), Songbook::new(&orchestra));
    for (name, _) in Tune::NAMED {
        tunes.add_tune(&read(&format!("tunes/{name}.toml"))?)?;
    }
    let source = read("effects.toml")?;
    let mut tables = source.parse()?;
    for (name, _) in Effect::NAMED {
        effects.add_effect(&source, &take(&source, &mut tables, name)?)?;
    }
    if let Some(name) = tables.keys().next() {
        return Err(source.error(name.span(), "the game has no effect of this name"));
    }

    let mut blob = Blob::new();
    let header = Header {
        instruments: blob.add(orchestra.baked().as_slice()),
        tunes: blob.add(tunes.pieces.as_slice()),
        effects: blob.add(effects.pieces.as_slice()),
        notes: blob.add(effects.notes.as_slice()),
        samples: blob.add(orchestra.samples.as_slice()),
        drone_count: u32::try_from(Drone::NAMED.len()).expect("there are few").into(),
    };
    Ok(Baked { bank: blob.finish(&header), scores: tunes.notes.as_bytes().into() })
}

/// Takes out a table that the game asks for by name.
fn take<T>(source: &Source, tables: &mut Tables<T>, name: &str) -> Result<T> {
    let path = source.path().display();
    tables.remove(name).ok_or_else(|| miette!("{path} has no [{name}], which the game plays"))
}

/// The frequency of a key, with 60 for middle C.
fn frequency_hz(key: f32) -> f32 {
    440.0 * libm::exp2f((key - 69.0) / 12.0)
}

/// The inverse of [`frequency_hz`].
fn key(frequency_hz: f32) -> f32 {
    69.0 + 12.0 * libm::log2f(frequency_hz / 440.0)
}
