//! The baked art, and the baker's errors.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use updraft_canvas::art::CHARACTERS;
use updraft_canvas::{Align, Art, Canvas, Face, Ink};
use updraft_formats::overlay::Icon;

use crate::frame::{Area, Frame};
use crate::sheets::{BAKED, art};
use crate::viewer::ROOT;

#[test]
fn every_printable_character_has_its_own_glyph() {
    let art = art();
    let distinct = |face, characters: &[u8]| {
        let glyphs = characters.iter().map(|&it| art.glyph(face, it));
        assert!(glyphs.clone().all(|it| it.advance > 0 && it.size[0] > 0 && it.size[1] > 0));
        glyphs.map(|it| (it.sheet, it.texel)).collect::<HashSet<_>>().len() == characters.len()
    };
    assert!(distinct(Face::Text, &CHARACTERS.skip(1).collect::<Vec<_>>()));
    assert!(distinct(Face::Large, b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:!?-'"));
    assert!(art.glyph(Face::Text, b' ').advance > 0);
    assert_eq!(art.glyph(Face::Large, b'q').texel, art.glyph(Face::Large, b'Q').texel);
    assert_eq!(art.glyph(Face::Text, 0xE9).texel, art.glyph(Face::Text, b'?').texel);
}

#[test]
fn figures_share_one_width() {
    let art = art();
    for face in [Face::Text, Face::Large] {
        assert!(
            (b'1'..=b'9').all(|it| art.glyph(face, it).advance == art.glyph(face, b'0').advance)
        );
    }
}

#[test]
fn pointers_are_at_least_12_pixels_even_when_squeezed() {
    let art = art();
    for [width, height] in [Icon::Marker, Icon::Arrow].map(|icon| art.icon(icon).size) {
        assert!(width * 3 / 4 >= 12 && height >= 12);
    }
}

#[test]
fn little_of_the_art_is_resident_and_damage_is_refused() {
    let resident = &BAKED.resident;
    assert!(resident.len() <= 4 * 1024, "{} bytes", resident.len());
    assert!(Art::parse(&resident[..resident.len() - 16], 0).is_err());
    let mut wrong_sheet = resident.clone();
    wrong_sheet[0] = 200;
    assert!(Art::parse(&wrong_sheet, 0).is_err());
}

#[test]
fn a_canvas_keeps_to_its_part_of_the_screen() {
    for (edges, safe) in [
        ([0, 0, 320, 240], Area(16..304, 12..228)),
        ([0, 0, 160, 120], Area(16..156, 12..116)),
        ([160, 120, 320, 240], Area(164..304, 124..228)),
    ] {
        for is_wide in [false, true] {
            let frame = Frame::of(|list, supply| {
                let art = art();
                let mut canvas = Canvas::new(list, &art, supply, is_wide);
                canvas.lay_out_within(edges);
                let all = updraft_canvas::Area(
                    canvas.left()..canvas.right(),
                    canvas.top()..canvas.bottom(),
                );
                canvas.fill(all, [0; 3]);
                canvas.text(
                    "H",
                    [canvas.middle(), canvas.bottom() - 20],
                    Align::Centre,
                    Ink::WHITE,
                );
                canvas.flush();
            });
            let (card, (_, letter)) = (frame.card.unwrap(), &frame.glyphs[0]);
            assert!(safe.holds(&card) && card.0.len() + 1 >= safe.0.len() && card.1 == safe.1);
            assert!(letter.0.contains(&safe.0.start.midpoint(safe.0.end)));
        }
    }
}

/// The error from baking a copy of the art with one piece of text replaced.
fn error_after(file: &str, from: &str, to: &str) -> String {
    let assets = tempfile::tempdir().unwrap();
    let (original, copy) = (Path::new(ROOT).join("assets/overlay"), assets.path().join("overlay"));
    for folder in ["", "icons", "pictures"] {
        fs::create_dir_all(copy.join(folder)).unwrap();
        for entry in fs::read_dir(original.join(folder)).unwrap().map(Result::unwrap) {
            if entry.path().is_file() {
                fs::copy(entry.path(), copy.join(folder).join(entry.file_name())).unwrap();
            }
        }
    }
    fs::write(copy.join(file), fs::read_to_string(copy.join(file)).unwrap().replace(from, to))
        .unwrap();
    updraft_baker::overlay::bake(assets.path()).unwrap_err().to_string()
}

#[test]
fn a_mistake_in_the_art_is_named_with_its_file() {
    for (file, from, to, cause) in [
        ("font.toml", "\nQ = ", "\n# Q = ", "add a skeleton for 'Q'"),
        ("font.toml", "M0 0 V7.5 H4", "M0 0 V", "not an SVG path"),
        ("font.toml", "gap = 1", "gap = 40", "from 0 to 4"),
        ("icons/dot.svg", "</svg>", "", "is not valid SVG"),
        ("icons/dot.svg", "viewBox=\"-5", "viewBox=\"50", "shows nothing"),
        ("icons/dial.svg", "\"54\"", "\"80\"", "does not fit texture memory"),
        ("icons/dial.svg", "\"54\"", "\"8000\"", "is too large"),
        ("stripes.svg", "\"32\"", "\"30\"", "must be 32 by 32"),
    ] {
        let error = error_after(file, from, to);
        assert!(error.contains(file) && error.contains(cause), "{error}");
    }
}
