//! Bakes the models and textures that every island shares.

use std::path::Path;

use miette::Result;
use updraft_formats::scenery::{Header, MODEL_UNIT_M, Model, Scenery, Texture};
use updraft_island::{LandArt, LandArtHeader, LandTexture};
use zerocopy::FromZeros;

use crate::blob::Blob;
use crate::close_up::CloseUp;
use crate::model::{self, mesh};
use crate::source::Source;
use crate::{stars, texture};

/// Each entry's name and bytes.
pub fn bake(assets: &Path) -> Result<[(&'static str, Vec<u8>); 3]> {
    let mut seeds = 0..;
    let mut paint = |stem, layout| {
        let path = assets.join(format!("textures/{stem}.toml"));
        let is_grain = stem == LandTexture::Ground.file_stem();
        let paint = if is_grain { texture::stages::paint } else { texture::paint };
        paint(&Source::read(path)?, layout, seeds.next().unwrap_or_default())
    };

    let (mut land, mut land_header) = (Blob::new(), LandArtHeader::new_zeroed());
    for (texture, span) in LandTexture::ALL.into_iter().zip(&mut land_header.textures) {
        *span = land.add(&paint(texture.file_stem(), texture.layout())?[..]);
    }
    land_header.stars = land.add(&stars::bake()[..]);

    let (mut close_up, mut header) = (CloseUp::new(), Header::new_zeroed());
    for (model, coats) in Model::ALL.into_iter().zip(&mut header.models) {
        let path = assets.join(format!("models/{}.toml", model.file_stem()));
        let source: model::Model = Source::read(path)?.parse()?;
        *coats = source.coats().map(|faces| close_up.add_mesh(&mesh::bake(faces, MODEL_UNIT_M)));
    }
    for (texture, span) in Texture::ALL.into_iter().zip(&mut header.textures) {
        *span = close_up.blob.add(&paint(texture.file_stem(), texture.layout())?[..]);
    }
    let mut index = Blob::new();
    header.pieces = index.add(&close_up.pieces[..]);
    Ok([
        (LandArt::ENTRY, land.finish(&land_header)),
        (Scenery::ENTRY, index.finish(&header)),
        (Scenery::CLOSE_UP_ENTRY, close_up.blob.finish(&())),
    ])
}
