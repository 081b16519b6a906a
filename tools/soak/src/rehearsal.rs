//! What the ROM does besides stepping the game, done on the host.
//!
//! It takes a fraction of ares's time, and it catches the arithmetic overflows that a release
//! build wraps. It knows nothing of the console layer, or of time.

use miette::{IntoDiagnostic, Report, Result, bail, ensure, miette};
use updraft_cartridge::ram_map;
use updraft_formats::pack::Kind;
use updraft_game::{Game, Hosted};
use updraft_geometry::{DrawList, reference};
use updraft_landscape::{Detail, Effort};
use updraft_mixer::Bank;
use updraft_pack::{Directory, Entry, HostShelf, STOCK_BYTES};
use updraft_protocol::audio::{BLOCK_FRAMES, Block, RATE_HZ};
use updraft_rdp_model::{SET_UP, validate};
use updraft_render::overlay::Load;
use updraft_render::{Frame, Poses, Renderer};
use updraft_sound::Listener;
use updraft_world::step::STEPS_PER_S;

const BLOCKS_PER_STEP: usize = ((RATE_HZ / STEPS_PER_S) as usize).div_ceil(BLOCK_FRAMES);

/// One step in this many is drawn, has its RDP commands checked, and has its state searched.
const DRAWING_STEPS: u32 = 5;
const CHECKING_STEPS: u32 = 12 * DRAWING_STEPS;
const SEARCHING_STEPS: u32 = 300;

/// Draws and hears a game as the ROM would, and notes anything amiss.
pub struct Rehearsal<'a> {
    pack: &'a [u8],
    renderer: Renderer<'a>,
    stock_room: Vec<u8>,
    listener: Listener<'a>,
    scores: &'a [u8],
    list: Vec<u64>,
    stream: Vec<u64>,
    earlier: Option<Poses>,
    /// Of the last frame. With no times and no pixels it is far lighter than a
    /// console's, so the budget draws more here.
    effort: Effort,
    steps: u32,
    finding: Option<Report>,
}

impl<'a> Rehearsal<'a> {
    /// For a game that is played from this pack.
    pub fn new(pack: &'a [u8]) -> Result<Self> {
        let directory = Directory::parse(pack).into_diagnostic()?;
        let bank =
            Bank::parse(entry(pack, Kind::Sound, Bank::ENTRY)?.of(pack)).into_diagnostic()?;
        Ok(Self {
            pack,
            renderer: Renderer::new(directory, |entry| entry.of(pack), 0),
            stock_room: vec![0; STOCK_BYTES],
            listener: Listener::new(bank),
            scores: entry(pack, Kind::Sound, Bank::SCORES_ENTRY)?.of(pack),
            list: vec![0; ram_map::list_words()],
            stream: vec![0; ram_map::stream_words()],
            earlier: None,
            effort: Effort::default(),
            steps: 0,
            finding: None,
        })
    }

    /// Hears and draws the step that the game has just taken.
    pub fn follow(&mut self, hosted: &Hosted) {
        self.steps += 1;
        if self.finding.is_none()
            && let Err(finding) = self.examine(hosted)
        {
            let state = std::fmt::from_fn(|out| hosted.game.report(out));
            self.finding = Some(miette!(help = format!("state: {state}"), "{finding}"));
        }
        self.earlier = Some(Poses::of(&hosted.game));
    }

    /// Fails with the first thing that was amiss.
    pub fn verdict(self) -> Result<()> {
        self.finding.map_or(Ok(()), Err)
    }

    fn examine(&mut self, hosted: &Hosted) -> Result<()> {
        self.listener.hear(&hosted.game.soundscape(), &hosted.content());
        self.listener.read_ahead(&mut self.scores);
        for _ in 0..BLOCKS_PER_STEP {
            self.listener.mix(&mut { Block::SILENT });
        }
        if self.steps.is_multiple_of(SEARCHING_STEPS) {
            search(&hosted.game)?;
        }
        let is_due = |steps| self.steps.is_multiple_of(steps) || hosted.game.screen_steps() == 0;
        let [draws, checks] = [DRAWING_STEPS, CHECKING_STEPS].map(is_due);
        if draws {
            self.draw(hosted)?;
            // The budget must hear of every frame, as it does in the ROM.
            self.run_microcode()?;
        }
        if checks {
            self.check_commands()?;
        }
        Ok(())
    }

    fn draw(&mut self, hosted: &Hosted) -> Result<()> {
        let (game, content) = (&hosted.game, &hosted.content());
        let close_up_offset = entry(self.pack, Kind::CloseUp, game.island_name())?.offset.get();
        // Every other frame falls between two steps, as most do on PAL.
        let earlier = self.earlier.filter(|_| self.steps.is_multiple_of(2)).map(|it| (it, 0.4));
        let (detail, load) = (Detail::FULL, Load { frame_us: 16_666, ..Load::default() });
        let frame = Frame {
            effort_fields: game.frame_fields(),
            game,
            content,
            close_up_offset,
            earlier,
            camera: None,
            effort: self.effort,
            detail,
            load,
            readings: &Default::default(),
            is_hurried: true,
        };
        let shelf = &mut HostShelf { pack: self.pack, room: &mut self.stock_room };
        let mut list = DrawList::new(&mut self.list);
        let fetched = self.renderer.draw(&mut list, &frame, shelf);
        ensure!(!fetched.is_out_of_room, "the stock ran out of room");
        ensure!(list.finish().complete, "the draw list ran out of room");
        Ok(())
    }

    fn run_microcode(&mut self) -> Result<()> {
        let counts = reference::run(&self.list, &[self.pack, &self.stock_room], &mut self.stream);
        self.effort.counts = counts;
        ensure!(
            counts.dropped == 0,
            "the RDP's stream had no room for {} triangles",
            counts.dropped
        );
        Ok(())
    }

    fn check_commands(&self) -> Result<()> {
        let stream = &self.stream[..self.effort.counts.words as usize];
        match validate(&[&SET_UP, stream].concat()).first() {
            Some(finding) => bail!("{finding}"),
            None => Ok(()),
        }
    }
}

fn entry<'a>(pack: &'a [u8], kind: Kind, name: &str) -> Result<&'a Entry> {
    let found = Directory::parse(pack).into_diagnostic()?.find(kind, name);
    found.ok_or_else(|| miette!("the pack has no {kind:?} called {name}"))
}

/// Looks through all of the game's state for a number that the console's FPU would refuse.
fn search(game: &Game) -> Result<()> {
    let text = format!("{game:?}");
    let Some(offset) = refused_number(&text) else { return Ok(()) };
    let (start, end) = (offset.saturating_sub(120), text.len().min(offset + 30));
    bail!("a NaN or a denormal is in: {}", String::from_utf8_lossy(&text.as_bytes()[start..end]))
}

/// Where in some `Debug` output the first one is.
fn refused_number(text: &str) -> Option<usize> {
    let is_refused = |word: &&str| {
        *word == "NaN" || word.contains("e-") && word.parse().is_ok_and(f32::is_subnormal)
    };
    let word = text.split([' ', ',', '(', ')', '[', ']']).find(is_refused)?;
    Some(word.as_ptr().addr() - text.as_ptr().addr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_nan_or_a_denormal_is_refused() {
        let found = |number: f32| refused_number(&format!("{:?}", (1, Some([number]))));
        assert_eq!([0.0, -1.5, f32::MIN_POSITIVE, f32::INFINITY].map(found), [None; 4]);
        assert_eq!([f32::NAN, -f32::MIN_POSITIVE / 2.0].map(found), [Some(10); 2]);
    }
}
