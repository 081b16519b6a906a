//! The wind, `[air]`, `[[thermal]]` and `[[wind]]`.

use miette::Result;
use toml::Spanned;
use updraft_math::{Magnitude, Mat3, Vec2, Vec3, atan2, attitude};
use updraft_sim::air::{LocalWind, Profile, Shape, Thermal, Weather, Wind};
use updraft_world::terrain::Terrain;

use super::fields::{each, named, numbers, or, place, plain, point, tidy};
use super::file::{self, File};
use crate::source::Source;

const DEFAULT_RADIUS_M: f32 = 180.0;
/// A circling glider needs about half of this just to hold its height.
const DEFAULT_UPDRAFT_MPS: f32 = 17.0;
const DEFAULT_SWIRL_PER_S: f32 = 0.02;
const DEFAULT_FADE_IN_M: f32 = 10.0;
const DEFAULT_FADE_OUT_M: f32 = 60.0;
const LEAST_THERMAL_HEIGHT_M: f32 = 20.0;
const LEAST_CYLINDER_LENGTH_M: f32 = 1.0;

pub fn read(source: &Source, file: &File, terrain: &Terrain) -> Result<Weather> {
    let air = &file.air;
    let weather = Weather {
        wind: global_wind(source, file)?,
        thermals: each(source, "thermals", &file.thermal, |it| {
            thermal(source, it.get_ref(), terrain)
        })?,
        thermals_end_s: plain(&air.thermals_end_s).map(|time| time.0),
        local_winds: each(source, "local winds", &file.wind, |it| local_wind(source, it))?,
        ridge_lift: or(plain(&air.ridge_lift), 0.0),
        sheltered: plain(&air.sheltered).unwrap_or(false),
    };
    // A cannon level adds its fires to a task of this class.
    let has_fires = file.class.as_ref().is_some_and(|it| it.get_ref().eq_ignore_ascii_case("none"));
    let has_none = weather.thermals.is_empty() && !has_fires;
    if let Some(end) = air.thermals_end_s.as_ref().filter(|_| has_none) {
        return Err(
            source.error(end.span(), "the thermals are to end, but there is no [[thermal]]")
        );
    }
    let is_calm = weather.sheltered || weather.wind.speed_mps + weather.wind.speed_range_mps == 0.0;
    if let Some(lift) = air.ridge_lift.as_ref().filter(|_| weather.ridge_lift > 0.0 && is_calm) {
        let message = "ridge lift needs `wind_mps`, in a task that is not sheltered";
        return Err(source.error(lift.span(), message));
    }
    Ok(weather)
}

fn global_wind(source: &Source, file: &File) -> Result<Wind> {
    let mean_mps = match &file.wind_mps {
        Some(wind) => numbers(source, "wind_mps", "[east, north]", wind)?.into(),
        None => Vec2::ZERO,
    };
    let air = &file.air;
    let mut wind = Wind::gusty(
        mean_mps.magnitude(),
        tidy(atan2(-mean_mps.x, mean_mps.y)),
        or(air.gust_mps, 0.0),
        or(air.veer_deg, 0.0).to_radians(),
    );
    wind.speed_rate_mps2 = or(air.gust_rate_mps2, wind.speed_rate_mps2);
    if let Some(rate) = air.veer_rate_degps {
        wind.heading_rate_radps = tidy(rate.0).to_radians();
    }
    Ok(wind)
}

fn thermal(source: &Source, written: &file::Thermal, terrain: &Terrain) -> Result<Thermal> {
    let place_m = place(source, "place_m", &written.place_m)?;
    let ground_m = terrain.height_m(place_m);
    let (base_m, top_m) = (or(written.base_m, tidy(ground_m)), written.top_m.get_ref().0);
    let least_m = base_m.max(ground_m) + LEAST_THERMAL_HEIGHT_M;
    if top_m < least_m {
        let message = format!(
            "`top_m` is measured from the sea, and must be at least {} m here",
            least_m.ceil()
        );
        return Err(source.error(written.top_m.span(), message));
    }
    let height_m = top_m - base_m;
    Ok(Thermal {
        base_m: place_m.extend(base_m),
        radius_m: or(written.radius_m, DEFAULT_RADIUS_M),
        height_m,
        fade_in_top_m: or(written.fade_in_m, DEFAULT_FADE_IN_M).min(height_m),
        fade_out_start_m: tidy((height_m - or(written.fade_out_m, DEFAULT_FADE_OUT_M)).max(0.0)),
        swirl_per_s: or(written.swirl_per_s, DEFAULT_SWIRL_PER_S),
        updraft_mps: or(written.updraft_mps, DEFAULT_UPDRAFT_MPS),
        visible: written.visible.unwrap_or(true),
    })
}

fn local_wind(source: &Source, table: &Spanned<file::Wind>) -> Result<LocalWind> {
    let written = table.get_ref();
    let centre_m = point(source, "centre_m", &written.centre_m)?;
    let shape = match (written.radius_m, &written.to_m, &written.size_m, written.heading_deg) {
        (Some(radius), None, None, None) => Shape::Sphere { centre_m, radius_m: radius.0 },
        (Some(radius), Some(to), None, None) => {
            let to_m = point(source, "to_m", to)?;
            if (to_m - centre_m).magnitude() < LEAST_CYLINDER_LENGTH_M {
                return Err(source.error(to.span(), "the two ends of this cylinder are the same"));
            }
            Shape::Cylinder { from_m: centre_m, to_m, radius_m: radius.0 }
        }
        (None, None, Some(size), heading_deg) => {
            let size_m = Vec3::from(numbers(source, "size_m", "[width, length, height]", size)?);
            let rotation = attitude(or(heading_deg, 0.0).to_radians(), 0.0, 0.0);
            let rotation = Mat3::from_cols_array(&rotation.to_cols_array().map(tidy));
            Shape::Box { centre_m, half_size_m: size_m / 2.0, rotation }
        }
        _ => {
            let message = "a local wind takes `radius_m` for a sphere, `radius_m` and `to_m` for \
                           a cylinder, or `size_m` and perhaps `heading_deg` for a box";
            return Err(source.error(table.span(), message));
        }
    };
    let profiles = [
        ("plateau", Profile::Plateau),
        ("even", Profile::Even),
        ("linear", Profile::Linear),
        ("parabolic", Profile::Parabolic),
    ];
    let velocity_mps = numbers(source, "velocity_mps", "[east, north, up]", &written.velocity_mps)?;
    let profile = named(source, "profile", &written.profile, &profiles)?;
    Ok(LocalWind { shape, profile, velocity_mps: velocity_mps.into() })
}
