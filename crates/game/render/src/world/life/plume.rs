//! What stirred actors throw up: spray, snow, dust, smoke, lava and fireworks.

use updraft_geometry::DrawList;
use updraft_island::life::{Plume, Troupe};
use updraft_math::{Vec3, cosmetic_direction, lerp, min, to_integer, vec3};

use crate::world::Stage;
use crate::world::puffs::{Brush, load_puff};

const PUFFS: u8 = 7;
const SPARKS: [Vec3; 3] = [vec3(1.0, 0.3, 0.5), vec3(1.0, 0.9, 0.3), vec3(0.4, 1.0, 0.7)];

/// Each is a troupe, the foot of its plume, and the time since it was stirred.
#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage, plumes: &[(&Troupe, Vec3, f32)]) {
    load_puff(list, stage);
    let screens_left = &mut (0.4 * stage.land.detail.translucent_screens());
    let brush = &mut Brush::new(list, stage, 4096.0, screens_left);
    for &(troupe, foot_m, age_s) in plumes {
        let (kind, height_m) = (Plume::of(troupe.plume), f32::from(troupe.plume_m.get()));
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
            let (offset, width, colour) = match kind {
                Plume::None => return,
                Plume::Spray => ((aside * 0.12 * age).extend(fountain), 0.2, lit),
                Plume::Snow => ((aside * age).extend(0.7 * fountain), 0.7, lit),
                Plume::Dust => ((aside * 0.3 * age).extend(age), 0.3, vec3(0.9, 0.76, 0.52) * lit),
                Plume::Soot => ((aside * 0.2 * age).extend(fountain), 0.22, Vec3::splat(0.12)),
                Plume::Fire => {
                    let colour = vec3(1.0, 0.9, 0.3).lerp(vec3(0.9, 0.15, 0.05), age);
                    ((aside * 0.35 * age).extend(fountain), 0.2, colour)
                }
                Plume::Sparks => {
                    let out = (stage.view.right() * aside.x + stage.view.up() * aside.y) * fountain;
                    (Vec3::Z + out * 0.4, 0.09, SPARKS[usize::from(whole) % SPARKS.len()])
                }
            };
            let opacity = min(min(3.0 * (1.0 - age), left_s), 0.95);
            let radius_m = height_m * width * lerp(0.45, 1.0, age);
            brush.dab(foot_m + offset * height_m, radius_m, colour, opacity);
        }
    }
}
