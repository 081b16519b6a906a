//! Each rule on a small frame that breaks it and no other, and on frames that come close.

use updraft_rdp::Input::{Combined, One, SecondTexel, Shade, Texel};
use updraft_rdp::{
    Edge, Format, Mix, Modes, SYNC_LOAD, SYNC_PIPE, SYNC_TILE, Tile, combine_twice, depth_image,
    environment_colour, load_words, primitive_colour,
};
use updraft_rdp_model::Rule::{self, *};
use updraft_rdp_model::validate;

use crate::frames::*;

const LOAD_PALETTE: u64 = 0x30;
const LOAD_TILE: u64 = 0x34;
/// 64 words at the start of texture memory, and as many after them.
const FIRST: Tile = Tile {
    index: 0,
    format: Format::Rgba16,
    start_word: 0,
    size: [16, 16],
    edge: Edge::Clamp,
    shift: 0,
};
const SECOND: Tile = Tile { index: 1, start_word: 64, ..FIRST };

fn rules(words: &[u64]) -> Vec<Rule> {
    validate(words).into_iter().map(|finding| finding.rule).collect()
}

#[track_caller]
fn breaks(expected: &[Rule], parts: &[&[u64]]) {
    assert_eq!(rules(&frame(parts)), expected);
}

fn plain() -> u64 {
    rectangle(100, 100).plain()
}

fn textured() -> Vec<u64> {
    [&FIRST.describe()[..], &SECOND.describe(), &rectangle(8, 8).textured(0, [0; 2], [0; 2])]
        .concat()
}

fn loading_tile(start_word: u16) -> u64 {
    load_words(0, start_word, 1)[0]
}

#[test]
fn fill_and_copy_modes_hang_in_these_ways() {
    for bit in [READ_IMAGE, TEST_DEPTH, WRITE_DEPTH] {
        breaks(&[FillReadsMemory], &[&[FILL_MODE | bit, plain()]]);
    }
    breaks(&[FillTo4Bit], &[&[colour_image(4, 0), FILL_MODE, plain()]]);
    breaks(&[], &[&[COPY_MODE], &textured()]);
    breaks(&[CopyTo32Bit], &[&[colour_image(32, 0), COPY_MODE], &textured()]);
    breaks(&[CopyScissor], &[&[scissor(4, 320), COPY_MODE], &textured()]);
}

#[test]
fn loads_hang_in_these_ways() {
    let load = |expected, bits, address, code, corners| {
        let words =
            [loading_tile(256), texture_image(bits, address), with_corners(code, 7, corners)];
        breaks(expected, &[&words]);
    };
    load(&[], 16, 8, LOAD_TILE, [0, 0, 31, 3]);
    load(&[LoadFrom4Bit], 4, 0, LOAD_TILE, [0, 0, 31, 3]);
    load(&[], 16, 0, LOAD_PALETTE, [0, 0, 15, 0]);
    load(&[LoadFrom4Bit], 4, 0, LOAD_PALETTE, [0, 0, 15, 0]);
    load(&[PaletteBackwards], 16, 0, LOAD_PALETTE, [15, 0, 14, 0]);
    load(&[MisalignedTexture], 16, 2, LOAD_TILE, [0, 0, 27, 3]);
    load(&[MisalignedTexture, MisalignedLongLoad], 16, 2, LOAD_TILE, [0, 0, 28, 3]);
    load(&[MisalignedTexture], 16, 10, LOAD_TILE, [0, 0, 28, 3]);
}

#[test]
fn a_frame_is_whole_commands_and_ends_at_sync_full() {
    breaks(&[], &[&[plain(), SYNC_FULL]]);
    breaks(&[AfterSyncFull], &[&[SYNC_FULL, SYNC_PIPE]]);
    breaks(&[Malformed], &[&[0x31 << 56]]);
    breaks(&[Malformed], &[&triangle(15, [0, 0], [9, 9])[..21]]);
}

#[test]
fn nothing_may_be_drawn_outside_the_image() {
    breaks(&[], &[&[FILL_MODE, rectangle(319, 239).plain()]]);
    breaks(&[], &[&[scissor(4, 51), FILL_MODE, plain()]]);
    breaks(&[FillScissor], &[&[scissor(2, 320), FILL_MODE, plain()]]);
    breaks(&[FillScissor], &[&[scissor(0, 52), FILL_MODE, plain()]]);
    breaks(&[FillScissor, FillPastImage], &[&[FILL_MODE, rectangle(320, 240).plain()]]);
    breaks(&[ScissorTooWide], &[&[scissor(0, 321), plain()]]);
}

#[test]
fn a_frame_sets_all_that_it_uses() {
    let target = [colour_image(16, 0), scissor(0, 320)];
    assert_eq!(rules(&[target[0], ONE_CYCLE, FLAT, plain()]), [NoScissor]);
    assert_eq!(rules(&[target[1], ONE_CYCLE, FLAT, plain()]), [NoImage]);
    assert_eq!(rules(&[target[0], target[1], ONE_CYCLE, plain()]), [NoMaterial]);
    let deep = [&target[..], &[ONE_CYCLE | TEST_DEPTH, FLAT], &triangle(9, [0, 0], [9, 9])];
    assert_eq!(rules(&deep.concat()), [NoImage]);
    breaks(&[NoTile], &[&[just(Texel)], &triangle(10, [0, 0], [9, 9])]);
}

#[test]
fn a_change_after_a_primitive_needs_sync_pipe() {
    for change in
        [TWO_CYCLES, FLAT, environment_colour([1; 4]), depth_image(0), colour_image(16, 0)]
    {
        breaks(&[NoSyncPipe], &[&[plain(), SYNC_TILE, SYNC_LOAD, change]]);
        breaks(&[], &[&[change, plain(), SYNC_PIPE, change]]);
    }
    breaks(&[], &[&[plain(), primitive_colour([1; 4]), scissor(0, 100)]]);
}

#[test]
fn only_a_used_tile_needs_sync_tile() {
    let drawn = [&[just(Texel)], &textured()[..]].concat();
    for change in FIRST.describe() {
        breaks(&[NoSyncTile], &[&drawn, &[SYNC_PIPE, SYNC_LOAD, change]]);
        breaks(&[], &[&drawn, &[SYNC_TILE, change]]);
        breaks(&[], &[&textured(), &[change]]);
    }
    breaks(&[], &[&drawn, &SECOND.describe()]);
}

#[test]
fn only_used_texels_need_sync_load() {
    let drawn = [&[just(Texel)], &textured()[..]].concat();
    breaks(&[NoSyncLoad], &[&drawn, &[SYNC_PIPE, SYNC_TILE], &load_words(0, 63, 8)]);
    breaks(&[NoSyncLoad], &[&drawn, &load_words(0, 511, 2)]);
    breaks(&[], &[&drawn, &load_words(0, 64, 448)]);
    breaks(&[], &[&drawn, &[SYNC_LOAD], &load_words(0, 0, 8), &load_words(0, 0, 8)]);
}

#[test]
fn the_second_cycles_texel_uses_the_second_tile() {
    let combiner = combine_twice([Mix::just(One), Mix::just(Texel)], [Mix::just(One); 2]);
    let drawn = [&[TWO_CYCLES, combiner], &textured()[..]].concat();
    breaks(&[], &[&drawn, &FIRST.describe(), &FIRST.load(0)]);
    breaks(&[NoSyncTile], &[&drawn, &SECOND.describe()]);
    breaks(&[NoSyncLoad], &[&drawn, &SECOND.load(0)]);
}

#[test]
fn a_material_reads_only_what_there_is() {
    let draw = |expected, modes, combiner, code| {
        let tiles = [FIRST.describe(), SECOND.describe()].concat();
        breaks(expected, &[&tiles, &[modes, combiner], &triangle(code, [0, 0], [9, 9])]);
    };
    draw(&[DirectTriangle], FILL_MODE, FLAT, 8);
    draw(&[DirectTriangle], COPY_MODE, FLAT, 10);
    for modes in [ONE_CYCLE, TWO_CYCLES] {
        draw(&[EarlyCombined], modes, just(Combined), 15);
        draw(&[LateSecondTexel], modes, just(SecondTexel), 15);
        draw(&[LacksShade], modes, just(Shade), 11);
        draw(&[LacksTexture], modes, just(Texel), 13);
        draw(&[LacksDepth], modes | TEST_DEPTH, FLAT, 14);
    }
    draw(
        &[LacksShade],
        ONE_CYCLE,
        updraft_rdp::combine(Mix::just(One), Mix::product(One, Shade)),
        8,
    );
    draw(&[LacksShade], Modes::OPAQUE.fogged().command(), FLAT, 8);
    draw(&[], ONE_CYCLE | 1, FLAT, 8);
    draw(&[TwoCycleAlphaCompare], TWO_CYCLES | 1, FLAT, 8);
    breaks(&[PerspectiveRectangle], &[&[Modes::OPAQUE.perspective().command()], &textured()]);
}

#[test]
fn limits_are_kept() {
    breaks(&[MisalignedTarget; 2], &[&[colour_image(16, 32), depth_image(8)]]);
    breaks(&[], &[&load_words(8, 0, 512)]);
    breaks(&[LongBlock], &[&load_words(0, 0, 513)]);
    let palette = with_corners(LOAD_PALETTE, 7, [0, 0, 15, 0]);
    breaks(&[LowPalette], &[&[loading_tile(255), texture_image(16, 0), palette]]);
    breaks(&[High32BitTile], &[&[loading_tile(256) | 3 << 51]]);
}

#[test]
fn a_finding_names_the_command_and_the_rule() {
    let text = validate(&frame(&[&[plain(), TWO_CYCLES]]))[0].to_string();
    assert!(text.starts_with("command 6, SetOtherModes 2F100C30"), "{text}");
    assert!(
        text.ends_with("send Sync Pipe before changing a mode, a colour or a target"),
        "{text}"
    );
}
