//! The jewels that mark an island's discoveries, in free flight.

use updraft_flight::is_out;
use updraft_formats::lore::{Chapter, Find};
use updraft_formats::scenery::Model;
use updraft_geometry::DrawList;
use updraft_math::{Mat3, Vec3, min, vec3};
use updraft_world::pose::Pose;

use super::Stage;
use super::craft::parts::{DYED, Dyes, attach};
use super::fixtures::is_shown;

const RADIUS_M: f32 = 4.0;
/// One grows as the camera comes within this: it is meant to be looked for.
const RANGE_M: f32 = 400.0;
const PLAIN: Dyes = [0x30_F0C0, 0xFF_FFFF];
/// One that changes the craft.
const MAGIC: Dyes = [0xFF_58C0, 0xFF_FFFF];
/// One that this craft cannot take.
const DULL: Dyes = [0x70_7888, 0xA8_B0B8];

#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage) {
    let (flight, island, chapter) = (stage.flight(), stage.land.island, Chapter::Discoveries);
    for (_, find) in flight.found(chapter).remaining(chapter.of(island)) {
        if find.has(Find::SHOT) || !is_out(find, stage.content.task) {
            continue;
        }
        let position_m = find.place_m(island, stage.life_s);
        if is_shown(stage, position_m, RADIUS_M, RANGE_M) {
            let grown = min(1.0, (RANGE_M - stage.view.to_camera(position_m).z) / 80.0);
            let dyes = match (find.craft(), find.becomes()) {
                (Some(kind), _) if kind != flight.craft().kind() => DULL,
                (_, Some(_)) => MAGIC,
                (_, None) => PLAIN,
            };
            let pose = Pose { position_m, rotation: Mat3::IDENTITY * grown };
            list.rdp(&DYED);
            list.light(vec3(0.6, 0.6, 0.5), Vec3::splat(0.5), Vec3::splat(0.65));
            attach(list, stage, Model::Gem, &pose.turned(2, 2.0 * stage.time_s), dyes);
        }
    }
}
