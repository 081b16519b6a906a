//! What stirred actors throw up: spray, snow, dust, smoke, lava and fireworks.

use updraft_geometry::DrawList;
use updraft_island::life::{Plume, Troupe};
use updraft_math::{Vec2, Vec3, clamp, cosmetic_direction, lerp, max, min, to_integer, vec2, vec3};

use crate::world::Stage;
use crate::world::puffs::{Brush, load_puff};

const PUFFS: u8 = 7;
/// A jet's puffs are far apart while they rise fast, so they start this many times as tall as wide.
const JET_STRETCH: f32 = 3.5;
const SPARKS: [Vec3; 3] = [vec3(1.0, 0.3, 0.5), vec3(1.0, 0.9, 0.3), vec3(0.4, 1.0, 0.7)];
/// A jet that would cover too much of the screen is drawn narrower, down to this share of its width.
const NARROWEST: f32 = 0.3;

/// Each is a troupe, the foot of its plume, and the time since it was stirred.
#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage, plumes: &[(&Troupe, Vec3, f32)]) {
    load_puff(list, stage);
    let screens = 0.5 * stage.land.detail.translucent_screens();
    let screens_left = &mut { screens };
    let brush = &mut Brush::new(list, stage, 4096.0, screens_left);
    for &(troupe, foot_m, age_s) in plumes {
        let (kind, height_m) = (Plume::of(troupe.plume), f32::from(troupe.plume_m.get()));
        let (width, stretch) = match kind {
            Plume::None => continue,
            Plume::Spray | Plume::Soot | Plume::Fire => (0.2, JET_STRETCH),
            Plume::Snow => (0.7, 1.0),
            Plume::Dust => (0.3, 1.0),
            Plume::Sparks => (0.09, 1.0),
        };
        // A jet's puffs have about the same area at every age. If it kept its width, it would have gaps.
        let ahead_m = max(stage.view.to_camera(foot_m).z, height_m);
        let share = stage.view.screen_share(Vec2::splat(2.0 * width * height_m), ahead_m);
        let room = screens / (f32::from(PUFFS) * max(share, 1e-3));
        let narrowing = if stretch > 1.0 { clamp(room, NARROWEST, 1.0) } else { 1.0 };
        let left_s = f32::from(troupe.stir_s) - age_s;
        // A tall plume takes longer to rise.
        let lives = age_s / (1.2 + height_m * (1.0 / 120.0));
        for puff in (0..PUFFS).map(f32::from) {
            let aside = cosmetic_direction(2.4 * puff);
            let lives = lives - if kind == Plume::Sparks { 0.0 } else { puff / f32::from(PUFFS) };
            let whole: u8 = to_integer(lives);
            let age = lives - f32::from(whole);
            if age < 0.0 {
                break;
            }
            let fountain = age * (2.0 - age);
            let lit = stage.land.outlook.brightness();
            let (offset, colour) = match kind {
                Plume::None | Plume::Spray => ((aside * 0.08 * age * age).extend(fountain), lit),
                Plume::Snow => ((aside * age).extend(0.7 * fountain), lit),
                Plume::Dust => ((aside * 0.3 * age).extend(age), vec3(0.9, 0.76, 0.52) * lit),
                Plume::Soot => ((aside * 0.14 * age * age).extend(fountain), Vec3::splat(0.12)),
                Plume::Fire => {
                    let colour = vec3(1.0, 0.9, 0.3).lerp(vec3(0.9, 0.15, 0.05), age);
                    ((aside * 0.16 * age * age).extend(fountain), colour)
                }
                Plume::Sparks => {
                    let out = (stage.view.right() * aside.x + stage.view.up() * aside.y) * fountain;
                    (Vec3::Z + out * 0.4, SPARKS[usize::from(whole) % SPARKS.len()])
                }
            };
            let opacity = min(min(3.0 * (1.0 - age), left_s), 0.95);
            let radius_m = height_m * width * lerp(0.45, 1.0, age);
            let radii_m = vec2(narrowing, lerp(stretch, 1.0, fountain)) * radius_m;
            brush.stroke(foot_m + offset * height_m, radii_m, colour, opacity);
        }
    }
}
