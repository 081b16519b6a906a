//! The performance panel.

use updraft_canvas::{Align, Area, Art, Canvas, DROP, Ink, Label, NAVY};
use updraft_geometry::DrawList;
use updraft_landscape::View;
use updraft_pack::Supply;

use super::gauge;

const TOP: i32 = 108;
const ROW: i32 = 12;

/// How long the last frame kept each processor busy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Load {
    /// The time that a frame may take, which fills a bar.
    pub frame_us: u32,
    /// The CPU's time.
    pub cpu_us: u32,
    /// The RSP's time.
    pub rsp_us: u32,
    /// The RDP's time.
    pub rdp_us: u32,
    /// From its start until all three had finished.
    pub end_us: u32,
    /// What that should be on a console, by the model.
    pub modelled_us: u32,
    /// How many frames have missed their field since the game started.
    pub late_frames: u32,
    /// The level of detail that it was drawn at.
    pub detail_level: u8,
}

/// Draws a bar and the milliseconds for each processor and for the whole frame, over the dial.
pub fn draw_meter(list: &mut DrawList, art: &Art, supply: &Supply, view: &View, load: &Load) {
    let canvas = &mut Canvas::new(list, art, supply, view.is_wide());
    let (left, mut y) = (canvas.left() + 4, TOP);
    canvas.fill(Area(left - 4..left + 102, y - 8..y + 4 * ROW + 8), NAVY);
    let Load { cpu_us, rsp_us, rdp_us, end_us, .. } = *load;
    for (name, busy_us) in [("CPU", cpu_us), ("RSP", rsp_us), ("RDP", rdp_us), ("End", end_us)] {
        let share = busy_us as f32 / load.frame_us.max(1) as f32;
        let ink = match share {
            ..0.95 => Ink::GREEN,
            ..1.0 => Ink::YELLOW,
            _ => Ink::RED,
        };
        canvas.text(name, [left, y + DROP], Align::Left, Ink::WHITE);
        gauge::bar(canvas, left + 27..left + 71, y, share, ink);
        let tenths = (busy_us / 100).min(999).cast_signed();
        canvas.text(Label::tenths(tenths), [left + 98, y + DROP], Align::Right, Ink::WHITE);
        y += ROW;
    }
    let detail = Label::default().text("Detail ").number(load.detail_level.into());
    canvas.text(detail, [left, y + DROP], Align::Left, Ink::SKY);
    let late = Label::default().text("Late ").number((load.late_frames % 100).cast_signed());
    canvas.text(late, [left + 98, y + DROP], Align::Right, Ink::SKY);
    canvas.flush();
}
