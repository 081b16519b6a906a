//! One kind of actor, from its file: a lit mesh, a box round it, and its habits.

use miette::Result;
use toml::Spanned;
use updraft_island::PROP_UNIT_M;
use updraft_island::life::{ACTOR_UNIT_M, Call, Gait, Plume, Reaction, Troupe};
use updraft_math::{Magnitude, Vec3, round_to_integer};

use super::route::Element;
use crate::island::props::bounds_m;
use crate::island::recipe::Climate;
use crate::model::mesh::{self, Corner};
use crate::model::{Habits, Livery, Model};
use crate::source::Source;
use crate::task::fields::{named, text};

/// A frame may draw thirteen actors.
const MOST_FACES: usize = 160;
const MOST_NEWS_BYTES: usize = 36;
const USUAL_REACTION_S: u8 = 6;
const USUAL_PLUME_M: f32 = 30.0;

pub struct Kind {
    pub mesh: Vec<u8>,
    pub element: Element,
    pub speed_mps: f32,
    /// How far off it is drawn, unless that follows from its size.
    pub sight_m: Option<f32>,
    pub news: String,
    /// All of a troupe that does not depend on its route or its numbers.
    pub troupe: Troupe,
}

impl Kind {
    /// `colour` is what its `"main"` stands for.
    pub fn read(source: &Source, colour: Vec3, climate: &Climate) -> Result<Self> {
        let model: Model = source.parse()?;
        let faces = model.faces(Livery { wall: colour, ..Livery::WHITE });
        let bounds_m = bounds_m(faces.as_flattened().iter()).filter(|_| faces.len() <= MOST_FACES);
        let [low_m, high_m] = bounds_m.ok_or_else(|| {
            let count = faces.len();
            source.error(0..0, format!("an actor has 1 to {MOST_FACES} triangles, not {count}"))
        })?;
        let habits = &model.habits;
        let light = |corner: Corner| match habits.glows {
            true => corner,
            false => Corner { colour: corner.colour * lit(corner.normal, climate), ..corner },
        };
        let units = |metres: Vec3| {
            (metres / PROP_UNIT_M).to_array().map(|it| round_to_integer::<i16>(it).into())
        };
        let reaches_m = faces.as_flattened().iter().map(|corner| corner.position_m.magnitude());
        let news = habits.news.as_ref().map(|it| text::<MOST_NEWS_BYTES>(source, "news", it));
        Ok(Self {
            element: named(source, "element", &habits.element, &Element::NAMED)?,
            speed_mps: habits.speed_mps.map_or(0.0, |it| it.0),
            sight_m: habits.sight_m.map(|it| it.0),
            news: news.transpose()?.unwrap_or_default().as_str().into(),
            troupe: Troupe {
                middle: units(low_m.midpoint(high_m)),
                half_size: units((high_m - low_m) / 2.0),
                radius_m: round_to_integer::<u16>(reaches_m.fold(1.0, f32::max).ceil()).into(),
                ..conduct(source, habits)?
            },
            mesh: mesh::bake(faces.iter().map(|face| face.map(light)), ACTOR_UNIT_M),
        })
    }
}

/// An actor turns, so its light is baked as if the sun were overhead and a little to one side.
fn lit(normal: Vec3, climate: &Climate) -> Vec3 {
    let sun = 0.55 + 0.45 * normal.z + 0.12 * normal.y + 0.08 * normal.x;
    (climate.ambient.0 * 1.05 + climate.sunlight.0 * sun * 0.8).min(Vec3::ONE)
}

fn conduct(source: &Source, habits: &Habits) -> Result<Troupe> {
    let reaction = named(source, "reaction", &habits.reaction, &Reaction::NAMED)?;
    let plume = named(source, "plume", &habits.plume, &Plume::NAMED)?;
    let has_cause = habits.shy_m.is_some() || habits.heeds_shots || habits.every_s.is_some();
    let span = |word: &Option<Spanned<String>>| word.as_ref().map(Spanned::span);
    let leaves =
        matches!(reaction, Reaction::Scatter | Reaction::Launch | Reaction::Rise | Reaction::Run);
    let cases = [
        (
            !has_cause,
            span(&habits.reaction).or(span(&habits.plume)).or(span(&habits.news)),
            "this needs a cause: `shy_m`, `heeds_shots` or `every_s`",
        ),
        (
            habits.solid && leaves,
            span(&habits.reaction),
            "a solid actor keeps its place, and cannot react so",
        ),
        (
            habits.lift_mps.is_some() && plume == Plume::None,
            Some(0..0),
            "`lift_mps` needs a `plume`",
        ),
    ];
    if let Some((_, Some(span), why)) = cases.into_iter().find(|it| it.0 && it.1.is_some()) {
        return Err(source.error(span, why));
    }
    let bits = [
        (habits.solid, Troupe::SOLID),
        (habits.heeds_shots, Troupe::HEEDS_SHOTS),
        (habits.upright, Troupe::UPRIGHT),
        (habits.wake, Troupe::WAKE),
        (habits.one_way || reaction == Reaction::Run, Troupe::ONE_WAY),
        (habits.glows, Troupe::GLOWS),
        (habits.noisy, Troupe::NOISY),
    ];
    let whole = |number: Option<f32>| round_to_integer::<u16>(number.unwrap_or(0.0)).into();
    let plume_m = habits.plume_m.map_or(USUAL_PLUME_M, |it| it.0);
    Ok(Troupe {
        habits: bits.iter().filter(|it| it.0).map(|it| it.1).sum::<u16>().into(),
        gait: named(source, "gait", &habits.gait, &Gait::NAMED)? as u8,
        reaction: reaction as u8,
        call: named(source, "call", &habits.call, &Call::NAMED)? as u8,
        plume: plume as u8,
        stir_s: habits.reaction_s.map_or(USUAL_REACTION_S, |it| it.0),
        every_s: habits.every_s.map_or(0, |it| it.0),
        plume_m: whole((plume != Plume::None).then_some(plume_m)),
        lift_mps: whole(habits.lift_mps.map(|it| it.0)),
        shy_m: whole(habits.shy_m.map(|it| it.0)),
        ..Troupe::default()
    })
}
