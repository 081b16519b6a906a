//! The RDP's settings for each kind of surface, and texture loads.

use updraft_geometry::{Baked, DrawList};
use updraft_island::Layout;
use updraft_rdp::Input::{
    Combined, Environment, One, Primitive, PrimitiveAlpha, SecondTexel, Shade, ShadeAlpha, Texel,
    TexelAlpha, Zero,
};
use updraft_rdp::{
    Edge, Mix, Modes, SYNC_LOAD, SYNC_PIPE, SYNC_TILE, Tile, combine, combine_twice, load_words,
};

/// The commands that select a material.
pub type Material = [u64; 3];

/// About what the load of a texture takes the RDP.
pub(crate) const LOAD_CYCLES: u32 = 750;

const TEXTURED: Modes = Modes::OPAQUE.perspective().filtered();
const OPAQUE: Mix = Mix::just(One);
const UNCHANGED: Mix = Mix::just(Combined);
const FLAT_HAZE: Mix = Mix::blend(Texel, Environment, PrimitiveAlpha);
const FLAT_COLOUR: Mix = Mix::blend(Primitive, Environment, PrimitiveAlpha);
const SMOOTH_HAZE: Mix = Mix::blend(Texel, Environment, ShadeAlpha);

const fn once(modes: Modes, colour: Mix, alpha: Mix) -> Material {
    [SYNC_PIPE, modes.command(), combine(colour, alpha)]
}

const fn twice(modes: Modes, colour: [Mix; 2], alpha: [Mix; 2]) -> Material {
    [SYNC_PIPE, modes.two_cycles().command(), combine_twice(colour, alpha)]
}

/// The vertex colour alone.
pub const SKY: Material = once(Modes::OPAQUE, Mix::just(Shade), OPAQUE);
/// For `Style::FLAT`, since haze changes too little across a triangle of land to show. The
/// environment colour is the haze.
pub const FAR_LAND: Material = once(TEXTURED.smooth_edges(), FLAT_HAZE, OPAQUE);
/// Like [`FAR_LAND`] with hard edges, for when it covers much of a picture that has no room.
pub const HARD_FAR_LAND: Material = once(TEXTURED, FLAT_HAZE, OPAQUE);
/// Like [`FAR_LAND`], for buildings, whose triangles are a few pixels each.
pub const FAR_PROP: Material = once(Modes::OPAQUE.smooth_edges(), FLAT_COLOUR, OPAQUE);
/// Like [`FAR_LAND`], for near land beyond the grain. It must be drawn back to front.
pub const PLAIN_LAND: Material = once(TEXTURED.depth_written(), FLAT_HAZE, OPAQUE);
/// Like [`PLAIN_LAND`], for land that is far enough off for smooth edges to cost little.
pub const SMOOTH_LAND: Material = once(TEXTURED.depth_written().smooth_edges(), FLAT_HAZE, OPAQUE);
/// Like [`FAR_LAND`], as opaque as the environment colour, over land that has just been drawn.
pub const FADING_LAND: Material = once(TEXTURED.glazed(), FLAT_HAZE, Mix::just(Environment));
/// For near water, whose edges do not show, and whose triangles are too large for flat haze. The
/// environment colour is the haze.
pub const SHALLOWS: Material = once(TEXTURED, SMOOTH_HAZE, OPAQUE);
/// Like [`SHALLOWS`], where depth is not cleared.
pub const SHALLOWS_WITH_DEPTH: Material = once(TEXTURED.depth_written(), SMOOTH_HAZE, OPAQUE);
/// Tile 0's grain, about the primitive colour and as strong as the shade, is added to tile 1's
/// colour where that is dry. It must be drawn back to front.
pub const NEAR_LAND: Material = twice(
    TEXTURED.depth_written().fogged(),
    [Mix(Texel, Primitive, Shade, Zero), Mix(Combined, Zero, TexelAlpha, Texel)],
    [OPAQUE, UNCHANGED],
);
/// Tile 0's grit, as strong as the primitive alpha, is added to tile 1. Their distance from the
/// primitive colour then lightens or darkens the vertex colour.
const STONE_COLOUR: [Mix; 2] =
    [Mix(Texel, Primitive, PrimitiveAlpha, SecondTexel), Mix(Combined, Primitive, Shade, Shade)];
/// Stone among near land. It must be drawn back to front.
pub const CLIFF: Material =
    twice(TEXTURED.depth_written().fogged(), STONE_COLOUR, [OPAQUE, UNCHANGED]);
/// Stone that stands on the land.
pub const STONE: Material = twice(TEXTURED.solid().fogged(), STONE_COLOUR, [OPAQUE, UNCHANGED]);
/// An opaque mesh with no texture.
pub const SOLID: Material =
    twice(Modes::OPAQUE.solid().fogged(), [Mix::just(Shade), UNCHANGED], [OPAQUE, UNCHANGED]);
/// Like [`SOLID`], for what is looked at closely enough to be worth clean edges.
pub const POLISHED: Material = twice(
    Modes::OPAQUE.anti_aliased().solid().fogged(),
    [Mix::just(Shade), UNCHANGED],
    [OPAQUE, UNCHANGED],
);
/// Like [`SOLID`] at half the bytes, for `Style::FLAT` and triangles too small to show their shading.
pub const FACETED: Material = once(Modes::OPAQUE.solid(), FLAT_COLOUR, OPAQUE);
/// Like [`FACETED`], with clean edges.
pub const POLISHED_FACETS: Material =
    once(Modes::OPAQUE.anti_aliased().solid(), FLAT_COLOUR, OPAQUE);
/// An opaque mesh with a texture.
pub const PATTERNED: Material =
    twice(TEXTURED.solid().fogged(), [Mix::product(Texel, Shade), UNCHANGED], [OPAQUE, UNCHANGED]);
/// A texture tinted by the primitive colour, with holes where its alpha is below the blend
/// colour's. It has no haze, but the environment colour is added.
pub const FOLIAGE: Material =
    once(TEXTURED.cut_out().solid(), Mix(Texel, Zero, Primitive, Environment), Mix::just(Texel));
/// Like [`FOLIAGE`], with nothing added.
pub const UNDERGROWTH: Material =
    once(TEXTURED.cut_out().solid(), Mix::product(Texel, Primitive), Mix::just(Texel));
/// Like [`SHALLOWS`], for a surface that lies on near ground.
pub const PAVING: Material = once(TEXTURED.depth_tested(), SMOOTH_HAZE, OPAQUE);
/// Like [`SOLID`], for something flat that fills much of the picture and has nothing under it to hide.
pub const FLOOR: Material =
    once(Modes::OPAQUE.depth_tested(), Mix::blend(Shade, Environment, ShadeAlpha), OPAQUE);
/// Like [`FLOOR`] at under half the cost, for one that the camera is over, and that nothing drawn so
/// far can hide.
pub const UNDERFOOT: Material =
    once(Modes::OPAQUE, Mix::blend(Shade, Environment, ShadeAlpha), OPAQUE);
/// The hazed vertex colour, for paint on [`PAVING`].
pub const MARKING: Material = once(
    Modes::OPAQUE.smooth_edges().depth_tested(),
    Mix::blend(Shade, Environment, ShadeAlpha),
    OPAQUE,
);
/// The primitive colour, wherever both tiles are bright.
pub const WAVES: Material = twice(
    TEXTURED.translucent(),
    [Mix::just(Primitive), UNCHANGED],
    [Mix::product(Texel, SecondTexel), Mix::product(Combined, Shade)],
);
/// From the vertex colour in the shade to the primitive colour in the sun.
pub const CLOUD: Material =
    once(TEXTURED.translucent(), Mix::blend(Shade, Primitive, Texel), Mix::product(Texel, Shade));
/// A tinted, translucent sprite that nearer things hide.
pub const MIST: Material = once(
    TEXTURED.translucent().depth_tested(),
    Mix::product(Texel, Shade),
    Mix::product(Texel, Shade),
);
/// Like [`VEIL`], over everything.
pub const BLUR: Material = once(
    Modes::OPAQUE.translucent(),
    Mix::product(Shade, Primitive),
    Mix::product(Shade, Primitive),
);
/// A translucent mesh, tinted and faded by the primitive colour.
pub const VEIL: Material = once(
    Modes::OPAQUE.translucent().depth_tested(),
    Mix::product(Shade, Primitive),
    Mix::product(Shade, Primitive),
);

/// The vertex colour, mottled by how far the texture is from the primitive colour.
pub const OVERCAST: Material = once(TEXTURED, Mix(Texel, Primitive, ShadeAlpha, Shade), OPAQUE);
/// The primitive colour, as opaque as the vertices.
pub const STREAK: Material =
    once(Modes::OPAQUE.translucent(), Mix::just(Primitive), Mix::just(Shade));
/// The same, in the shape of a texture.
pub const FLAKE: Material =
    once(TEXTURED.translucent(), Mix::just(Primitive), Mix::product(Texel, Shade));
/// The vertex colour, in the shape of a texture.
pub const GHOST: Material =
    once(TEXTURED.translucent(), Mix::just(Shade), Mix::product(Texel, Shade));
/// From the primitive colour to white where the texture is bright. Nearer things hide it.
pub const LAMP: Material = once(
    TEXTURED.translucent().depth_tested(),
    Mix::blend(Primitive, One, Texel),
    Mix::product(Texel, Shade),
);
/// Like [`FOLIAGE`], with haze in place of its tint.
pub const HAZY_FOLIAGE: Material = once(TEXTURED.cut_out().solid(), FLAT_HAZE, Mix::just(Texel));
/// Like [`PATTERNED`] with the environment colour added, and the primitive colour where tile 1
/// is bright.
pub const LIT_WINDOWS: Material = twice(
    TEXTURED.solid().fogged(),
    [Mix(Texel, Zero, Shade, Environment), Mix::blend(Combined, Primitive, Texel)],
    [OPAQUE, UNCHANGED],
);

/// Tile 0 for a texture at the start of texture memory.
#[inline(always)]
pub const fn tile((format, size): Layout, edge: Edge) -> Tile {
    Tile { index: 0, format, start_word: 0, size, edge, shift: 0 }
}

/// Loads a texture into a tile, and describes the tile.
// Inlined, the commands for a constant tile are constants.
#[inline(always)]
pub fn load(list: &mut DrawList, texels: impl Into<Baked>, tile: Tile) {
    send(list, texels.into(), &commands(tile));
}

/// What [`send`] needs for a tile.
#[inline(always)]
pub const fn commands(tile: Tile) -> [u64; 4] {
    let ([loading_tile, _, load], [layout, extent]) = (tile.load(0), tile.describe());
    [loading_tile, load, layout, extent]
}

/// Like [`load`], with the [`commands`] already made.
#[inline(never)]
pub fn send(list: &mut DrawList, texels: Baked, commands: &[u64; 4]) {
    let [loading_tile, load, layout, extent] = *commands;
    let [_, image, _] = load_words(texels.address, 0, 1);
    list.rdp(&[SYNC_LOAD, SYNC_TILE, loading_tile, image, load, layout, extent]);
    list.charge(LOAD_CYCLES);
}
