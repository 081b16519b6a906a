//! Islands whose heights come from a picture.

use std::fs;
use std::path::Path;

use image::{DynamicImage, ImageBuffer, Luma, Rgb, RgbImage};
use updraft_baker::island::Workshop;
use updraft_baker::task::terrain_of;
use updraft_math::{Magnitude, round_to_integer, vec2};

const RECIPE: &str = "heights = { picture = 'hill.png', top_m = 400, sea_percent = 0 }\n\
                      airfield.centre_m = [-600, 0]";

/// A cone of radius 1,500 m whose summit is at `[400, 300]`, as a share of its height.
fn cone(east_m: f32, north_m: f32) -> f32 {
    (1.0 - vec2(east_m - 400.0, north_m - 300.0).magnitude() / 1500.0).max(0.0)
}

/// The cone, 4,800 m across and 3,840 m down.
fn picture(across: u16) -> DynamicImage {
    let pixel_m = 4800.0 / f32::from(across);
    let grey = |column: u32, row: u32| {
        let at_m = (vec2(column as f32, row as f32) + 0.5) * pixel_m;
        Luma([round_to_integer::<u16>(65_535.0 * cone(at_m.x - 2400.0, 1920.0 - at_m.y))])
    };
    ImageBuffer::from_fn(across.into(), u32::from(across) * 4 / 5, grey).into()
}

fn bake(recipe: &str, save: impl FnOnce(&Path)) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("hill.toml"), recipe).unwrap();
    save(&folder.path().join("hill.png"));
    let workshop = Workshop { assets: "../../assets".into(), cache: None };
    workshop.bake_ground(&folder.path().join("hill.toml")).map_err(|error| error.to_string())
}

#[test]
fn the_land_has_the_pictures_heights_with_north_at_the_top_however_it_was_saved() {
    let mut on_glass = picture(200).into_rgba8();
    on_glass.pixels_mut().filter(|it| it[0] == 0).for_each(|it| it.0 = [255, 0, 255, 0]);
    for saved in [picture(1000), picture(100).into_luma8().into(), on_glass.into()] {
        let ground = bake(RECIPE, |path| saved.save(path).unwrap()).unwrap();
        let terrain = terrain_of(&ground).unwrap();
        for [east_m, north_m] in
            [[500.0, 400.0], [1200.0, 300.0], [400.0, 1500.0], [400.0, -1300.0]]
        {
            let error_m = terrain.height_m(vec2(east_m, north_m)) - 400.0 * cone(east_m, north_m);
            assert!(error_m.abs() < 4.0, "{error_m} m out at {east_m}, {north_m}");
        }
        let error_m = terrain.airfield().height_m - 400.0 * cone(-600.0, 0.0);
        assert!(error_m.abs() < 10.0, "the runway is {error_m} m out");
    }
}

#[test]
fn a_picture_that_will_not_do_is_explained() {
    let plain = |width, colour| RgbImage::from_pixel(width, 8, Rgb(colour));
    type Save<'a> = &'a dyn Fn(&Path);
    let cases: [(Save, &str); 6] = [
        (&|_| {}, "cannot read it"),
        (&|path| fs::write(path, b"\xff\xd8\xff\xe0 a photograph").unwrap(), "not a PNG"),
        (&|path| fs::write(path, b"\x89PNG\r\n\x1a\n").unwrap(), "not a whole PNG"),
        (&|path| plain(8, [0, 0, 0]).save(path).unwrap(), "all sea"),
        (&|path| plain(8, [20, 90, 200]).save(path).unwrap(), "in colour"),
        (&|path| plain(8193, [90; 3]).save(path).unwrap(), "over 8192 pixels"),
    ];
    for (save, cause) in cases {
        let error = bake(RECIPE, save).unwrap_err();
        assert!(error.contains("hill.toml:1:") && error.contains(cause), "{error}");
    }
}
