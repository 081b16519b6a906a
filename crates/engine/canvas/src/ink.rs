//! Colours, and the pairs of them that things are drawn in.

/// Red, green and blue.
pub type Colour = [u8; 3];

/// The colours that a glyph's or an icon's white and black become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    /// What white becomes.
    pub fill: Colour,
    /// What black becomes.
    pub outline: Colour,
}

/// Outlines, shadows and dark panels.
pub const NAVY: Colour = [16, 32, 72];
/// A card.
pub const PAPER: Colour = [248, 240, 216];
/// A band or a rule on the paper.
pub const SAND: Colour = [232, 216, 176];

const fn outlined(fill: Colour) -> Ink {
    Ink { fill, outline: NAVY }
}

/// The outline vanishes into the paper.
const fn printed(fill: Colour) -> Ink {
    Ink { fill, outline: PAPER }
}

#[expect(missing_docs, reason = "most are named for their colours")]
impl Ink {
    pub const WHITE: Self = outlined([255, 255, 255]);
    pub const YELLOW: Self = outlined([255, 224, 56]);
    pub const ORANGE: Self = outlined([255, 160, 32]);
    pub const RED: Self = outlined([255, 80, 64]);
    pub const GREEN: Self = outlined([88, 232, 104]);
    pub const SKY: Self = outlined([112, 216, 255]);
    pub const BLUE: Self = outlined([32, 136, 240]);
    pub const GREY: Self = outlined([176, 184, 200]);
    pub const ICE: Self = outlined([200, 244, 255]);
    /// The empty part of a gauge.
    pub const TRACK: Self = outlined([56, 80, 128]);

    /// The large face fades towards its outline, so these two glow at the foot.
    pub const HEADING: Self = Self { fill: [255, 216, 40], outline: [120, 24, 16] };
    pub const ALARM: Self = Self { fill: [255, 240, 224], outline: [184, 16, 24] };

    pub const AIRMAIL: Self = Self { fill: [232, 56, 56], outline: [32, 104, 208] };

    pub const PRINT: Self = printed([24, 48, 104]);
    pub const FAINT_PRINT: Self = printed([128, 120, 112]);
    /// For what stands out and is neither good nor bad.
    pub const BLUE_PRINT: Self = printed([16, 104, 208]);
    /// Only for what has gone wrong, or may.
    pub const RED_PRINT: Self = printed([208, 48, 40]);
    pub const GREEN_PRINT: Self = printed([16, 136, 64]);
}
