//! Holds each command to the rules.

use crate::command::{Command, Operation, commands};
use crate::inputs::Inputs;
use crate::rule::{Finding, Rule};
use crate::state::{Cycle, Modes, State, UPPER_HALF};
use crate::syncs::InUse;

const LONG_ROW_BYTES: u32 = 58;
const MOST_BLOCK_TEXELS: u32 = 2048;

/// Every breach of a rule in one frame's commands.
pub fn validate(frame: &[u64]) -> Vec<Finding> {
    let (mut state, mut in_use, mut has_ended) = (State::default(), InUse::default(), false);
    let mut findings = Vec::new();
    for (index, command) in commands(frame).enumerate() {
        let operation = command.operation;
        let mut broken = Vec::from_iter(has_ended.then_some(Rule::AfterSyncFull));
        has_ended = operation == Operation::SyncFull;
        if operation.is_primitive() {
            let (modes, combiner) = (state.modes.unwrap_or_default(), state.combiner);
            let inputs = combiner.or(modes.is_direct().then_some(0));
            let inputs = inputs.map(|word| Inputs::of(modes, word)).unwrap_or_default();
            broken.extend(of_target(&command, &state));
            broken.extend(of_material(&command, &state, inputs));
            in_use.draw(&command, &state, inputs);
        } else {
            broken.extend(if operation.is_load() {
                of_load(&command, &state)
            } else {
                of_setting(&command)
            });
            broken.extend(in_use.change(&command, &state));
        }
        findings.extend(broken.into_iter().map(|rule| Finding {
            rule,
            index,
            command: describe(&command, &state),
        }));
        state.apply(&command);
    }
    findings
}

fn describe(command: &Command, state: &State) -> String {
    let name = format!("{:?} {:016X}", command.operation, command.words[0]);
    match (state.modes, state.combiner) {
        (Some(Modes(modes)), Some(combiner)) => {
            format!("{name}, under modes {modes:016X} and combiner {combiner:016X}")
        }
        _ => name,
    }
}

fn broken<const N: usize>(checks: [(Rule, bool); N]) -> Vec<Rule> {
    checks.into_iter().filter_map(|(rule, is_broken)| is_broken.then_some(rule)).collect()
}

fn of_target(command: &Command, state: &State) -> Vec<Rule> {
    let Some(image) = state.colour_image else { return vec![Rule::NoImage] };
    let Some(scissor) = state.scissor else { return vec![Rule::NoScissor] };
    let modes = state.modes.unwrap_or_default();
    let (fills, copies) = (modes.cycle() == Cycle::Fill, modes.cycle() == Cycle::Copy);
    let is_rectangle = command.operation != Operation::Triangle;
    let [right, _, left, _] = command.corners();
    // libdragon's scissor ends on the first pixel outside, which is harmless until a fill gets there.
    let cuts_badly = left < scissor.left && !scissor.left.is_multiple_of(16)
        || right >= scissor.right && !(scissor.right / 4 + 1).is_multiple_of(4);
    let overruns = right.min(scissor.right) / 4 >= image.width;
    broken([
        (Rule::FillReadsMemory, fills && modes.has(Modes::READ_IMAGE | Modes::ANY_DEPTH)),
        (Rule::FillTo4Bit, fills && image.pixel_bits == 4),
        (Rule::CopyTo32Bit, copies && image.pixel_bits == 32),
        (Rule::CopyScissor, copies && scissor.left != 0),
        (Rule::FillScissor, fills && is_rectangle && cuts_badly),
        (Rule::FillPastImage, modes.is_direct() && is_rectangle && overruns),
        (Rule::ScissorTooWide, scissor.right > image.width * 4),
        (Rule::NoImage, modes.has(Modes::ANY_DEPTH) && state.depth_address.is_none()),
    ])
}

fn of_material(command: &Command, state: &State, inputs: Inputs) -> Vec<Rule> {
    let Some(modes) = state.modes.filter(|modes| modes.is_direct() || state.combiner.is_some())
    else {
        return vec![Rule::NoMaterial];
    };
    let samples = inputs.tiles.contains(&true);
    let lacks_tile = inputs.tiles_from(command.tile()).any(|index| state.tiles[index].is_none());
    let needs_depth =
        !modes.is_direct() && modes.has(Modes::ANY_DEPTH) && !modes.has(Modes::PRIMITIVE_DEPTH);
    let is_textured_rectangle = command.operation == Operation::TextureRectangle;
    broken([
        (Rule::DirectTriangle, modes.is_direct() && command.operation == Operation::Triangle),
        (Rule::EarlyCombined, inputs.early_combined),
        (Rule::LateSecondTexel, inputs.late_second_texel),
        (Rule::LacksShade, inputs.shade && !command.has_shade()),
        (Rule::LacksTexture, samples && !command.has_texture()),
        (Rule::LacksDepth, needs_depth && !command.has_depth()),
        (Rule::NoTile, command.has_texture() && lacks_tile),
        (Rule::PerspectiveRectangle, is_textured_rectangle && modes.has(Modes::PERSPECTIVE)),
        (
            Rule::TwoCycleAlphaCompare,
            modes.cycle() == Cycle::Two && modes.has(Modes::ALPHA_COMPARE),
        ),
    ])
}

fn of_load(command: &Command, state: &State) -> Vec<Rule> {
    let Some(load) = state.load(command) else {
        return vec![if state.texture_image.is_none() { Rule::NoImage } else { Rule::NoTile }];
    };
    let is_block = command.operation == Operation::LoadBlock;
    let is_palette = command.operation == Operation::LoadPalette;
    let is_misaligned = (1..=7).contains(&(load.image.address % 16));
    broken([
        (Rule::LoadFrom4Bit, !is_block && load.image.pixel_bits == 4),
        (Rule::PaletteBackwards, is_palette && load.texels == 0),
        (Rule::MisalignedLongLoad, is_misaligned && load.row_bytes >= LONG_ROW_BYTES),
        (Rule::LongBlock, is_block && load.texels > MOST_BLOCK_TEXELS),
        (Rule::LowPalette, is_palette && load.tile.start_word() < UPPER_HALF),
    ])
}

fn of_setting(command: &Command) -> Vec<Rule> {
    let is_aligned = |bytes| command.field(0, 24).is_multiple_of(bytes);
    match command.operation {
        Operation::Unknown | Operation::Truncated => vec![Rule::Malformed],
        Operation::SetColourImage | Operation::SetDepthImage if !is_aligned(64) => {
            vec![Rule::MisalignedTarget]
        }
        Operation::SetTextureImage if !is_aligned(8) => vec![Rule::MisalignedTexture],
        Operation::SetTile if command.field(51, 2) == 3 && command.field(32, 9) >= UPPER_HALF => {
            vec![Rule::High32BitTile]
        }
        _ => Vec::new(),
    }
}
