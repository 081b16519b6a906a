//! Writing a draw list.

use updraft_math::Vec3;
use updraft_rdp::Modes;

use crate::batch::{self, Packed};
use crate::command::{self, Header};
use crate::layout::{
    DETAIL_WORD, HAZE_WORD, LIGHT_WORD, MORPH_WORD, MOST_TRIANGLES, TRANSFORM_WORD, VIEWPORT_WORD,
};
use crate::{Stamps, Style, Transform, Vertex, Viewport, setting};

/// One frame's drawing, in order.
///
/// Each word is written once and none is read, so the memory can be uncached. Once a call does
/// not fit, it and all later calls are left out, and [`finish`](Self::finish) says so. A list
/// starts with the whole screen, total haze, no ground detail, no light, no morph, and a transform
/// that shows nothing.
pub struct DrawList<'a> {
    words: &'a mut [u64],
    length: usize,
    /// RDP words at the end of the list, whose header is written when the run ends.
    run: u16,
    passed_words: usize,
    complete: bool,
    /// That of the last modes that were passed through.
    pixel_class: u8,
    depth_rows: DepthRows,
    charged_cycles: u32,
}

/// For each quarter of the screen's width, how many rows from the top must have their depth
/// cleared before a list runs.
pub type DepthRows = [u8; 4];

/// Where baked data is, or will be by the time that the list runs.
#[derive(Clone, Copy, Debug)]
pub struct Baked {
    /// On a host, the low 32 bits of the address.
    pub address: u32,
    /// The length.
    pub bytes: usize,
}

impl<T: AsRef<[u8]> + ?Sized> From<&T> for Baked {
    #[inline]
    fn from(baked: &T) -> Self {
        Self { address: command::address(baked.as_ref()), bytes: baked.as_ref().len() }
    }
}

/// A list that is ready to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Finished {
    /// Its length.
    pub words: usize,
    /// False if calls were left out for lack of room.
    pub complete: bool,
    /// See [`DrawList::need_depth`].
    pub depth_rows: DepthRows,
    /// See [`DrawList::charge`].
    pub charged_cycles: u32,
}

impl<'a> DrawList<'a> {
    /// The most vertices in one call of [`triangles`](Self::triangles).
    pub const MOST_VERTICES: usize = Vertex::CAPACITY;
    /// The most triangles in one call of [`triangles`](Self::triangles).
    pub const MOST_TRIANGLES: usize = MOST_TRIANGLES;

    /// Starts a list.
    ///
    /// # Panics
    /// If there are not even the two words that an empty list takes.
    pub fn new(words: &'a mut [u64]) -> Self {
        assert!(words.len() >= 2, "a draw list needs at least two words");
        Self {
            words,
            length: 1,
            run: 0,
            passed_words: 0,
            complete: true,
            pixel_class: 0,
            depth_rows: [240; 4],
            charged_cycles: 0,
        }
    }

    /// Says that below these rows the list writes every pixel's depth before it tests any.
    pub fn need_depth(&mut self, rows: DepthRows) {
        self.depth_rows = rows;
    }

    /// Notes roughly how many cycles a rectangle or a load that is passed through takes the RDP. The
    /// microcode counts those of [triangles](crate::microcode::fill_cycles) itself.
    #[inline]
    pub fn charge(&mut self, cycles: u32) {
        self.charged_cycles = self.charged_cycles.wrapping_add(cycles);
    }

    /// Passes whole RDP commands through. Consecutive calls share one header.
    ///
    /// None may write depth: only the rows in which the list's own triangles do are cleared again.
    // Code that runs once a frame costs more to fetch than to call.
    #[inline(never)]
    pub fn rdp(&mut self, commands: &[u64]) {
        let run = usize::from(self.run) + commands.len();
        let Ok(run @ 1..) = u16::try_from(run) else { return self.begin_another_run(commands) };
        let start = self.length + usize::from(self.run == 0);
        let end = start + commands.len();
        // The list's end must still fit.
        let Some([room @ .., _]) = self.words.get_mut(start..end + 1) else {
            return self.cut_short();
        };
        (self.length, self.run) = (end, run);
        // Not `copy_from_slice`: `memcpy` may move narrower pieces, each a bus transaction.
        for (word, &command) in room.iter_mut().zip(commands) {
            *word = command;
            if let Some(class) = Modes::pixel_class(command) {
                self.pixel_class = class;
            }
        }
    }

    /// For commands that the open run's header could not count.
    #[cold]
    fn begin_another_run(&mut self, commands: &[u64]) {
        match u16::try_from(commands.len()) {
            Ok(0) => {}
            Ok(_) => {
                self.end_run();
                self.rdp(commands);
            }
            Err(_) => self.cut_short(),
        }
    }

    /// Gives up all the room but that for the list's end, so that no later call fits either.
    #[cold]
    fn cut_short(&mut self) {
        self.words = &mut core::mem::take(&mut self.words)[..=self.length];
        self.complete = false;
    }

    /// Like [`rdp`](Self::rdp), but the RDP gets the commands only if a triangle is drawn before the
    /// next that are passed through. It is for the texture of a mesh that may all be culled.
    #[inline]
    pub fn rdp_if_drawn<const WORDS: usize>(&mut self, commands: &[u64; WORDS]) {
        const { assert!(WORDS > 0 && WORDS <= u16::MAX as usize, "a header cannot count these") };
        #[expect(clippy::cast_possible_truncation, reason = "checked above")]
        let (words, value) = (WORDS as u16, command::PROVISIONAL);
        let header = Header { operation: command::PASS, words, value, ..Header::default() };
        if let Some(room) = self.command(header, WORDS) {
            room.iter_mut().zip(commands).for_each(|(word, command)| *word = *command);
            self.passed_words += WORDS;
        }
        for &word in commands {
            self.pixel_class = Modes::pixel_class(word).unwrap_or(self.pixel_class);
        }
    }

    /// Draws what follows in a part of the screen: transforms map onto it, triangles are culled and
    /// clipped for it, and it becomes the RDP's scissor.
    pub fn viewport(&mut self, viewport: Viewport) {
        self.set(VIEWPORT_WORD, setting::pack_viewport(viewport));
        self.rdp(&[updraft_rdp::scissor(viewport.edges())]);
    }

    /// Sets the transform for what follows.
    #[inline(never)]
    pub fn transform(&mut self, transform: &Transform) {
        // With the room found first, the packed words need not wait on the stack.
        if let Some(room) = self.setting::<9>(TRANSFORM_WORD) {
            room.iter_mut().zip(setting::pack_transform(transform)).for_each(|(to, it)| *to = it);
        }
    }

    /// Sets the light for [`Style::LIT`]: the unit vector towards the sun in the model's axes,
    /// and red, green and blue factors for sun and ambient light, where 1 keeps the colour.
    #[inline(never)]
    pub fn light(&mut self, direction: Vec3, sun: Vec3, ambient: Vec3) {
        self.set(LIGHT_WORD, setting::pack_light(direction, sun, ambient));
    }

    /// Sets the distance at which [`haze`](crate::haze) is complete.
    pub fn haze(&mut self, range_m: f32) {
        self.gloom(1.0, range_m);
    }

    /// Like [`haze`](Self::haze), but only the share `clarity` of even the nearest colours shows.
    pub fn gloom(&mut self, clarity: f32, range_m: f32) {
        self.fade(HAZE_WORD, clarity, range_m);
    }

    /// Sets the ground's red, green and blue shade: `strength`, from 0 to 1, at w = 0, falling
    /// linearly to nothing at `range_m`.
    pub fn ground_detail(&mut self, strength: f32, range_m: f32) {
        self.fade(DETAIL_WORD, strength, range_m);
    }

    /// Moves each vertex of what follows along its third axis, by `step` units for each step of its
    /// `morph`. This lets one baked shape melt into another. `step` lies within ±255.
    ///
    /// Set it back to 0 before drawing [`Quads`](crate::Quads) or [`Stamps`], which carry no morph.
    #[inline(never)]
    pub fn morph(&mut self, step: f32) {
        self.set(MORPH_WORD, [setting::pack_morph(step)]);
    }

    #[inline(never)]
    fn fade(&mut self, word: usize, strength: f32, range_m: f32) {
        self.set(word, [setting::fade(strength, range_m)]);
    }

    /// Draws a baked mesh. The list holds only its address: the bytes must be in RAM, not just in
    /// the cache, and stay there until the list has run.
    ///
    /// # Panics
    /// If the bytes are not aligned to 8, or there are 512 KiB or more.
    pub fn mesh(&mut self, baked: impl Into<Baked>, style: Style) {
        self.command(self.baked_header(command::MESH, baked.into(), style), 0);
    }

    /// Draws a baked ground chunk, under the same conditions as [`mesh`](Self::mesh).
    ///
    /// A vertex's position is (`origin_column` + (column << `level`), `origin_row` + (row <<
    /// `level`), height), at most 32,767. Its texel is (column × 64, row × 64), its
    /// colour the [`ground_detail`](Self::ground_detail), and its alpha 255 unless hazed.
    #[inline]
    pub fn ground(
        &mut self,
        baked: impl Into<Baked>,
        origin_column: u16,
        origin_row: u16,
        level: u8,
        style: Style,
    ) {
        if let Some(room) = self.command(self.baked_header(command::GROUND, baked.into(), style), 1)
        {
            room[0] = command::word([origin_column, origin_row, 1 << level.min(12), 0]);
        }
    }

    /// Draws triangles that the list itself carries. When the output runs short, these are the
    /// last to be dropped. Vertices are processed in eights, so gather small shapes into one call.
    ///
    /// # Panics
    /// If there are more than [`MOST_VERTICES`](Self::MOST_VERTICES) or
    /// [`MOST_TRIANGLES`](Self::MOST_TRIANGLES), or a triangle names a vertex that is not there.
    pub fn triangles(&mut self, vertices: &[Vertex], triangles: &[[u8; 3]], style: Style) {
        assert!(
            vertices.len() <= Self::MOST_VERTICES && triangles.len() <= Self::MOST_TRIANGLES,
            "too many vertices or triangles for one call: split them, or bake a mesh"
        );
        assert!(
            triangles.as_flattened().iter().all(|&index| usize::from(index) < vertices.len()),
            "a triangle names a vertex that is not there"
        );
        if triangles.is_empty() {
            return;
        }
        let length = batch::words(9, vertices.len(), triangles.len());
        if let Some(room) = self.carry(length, style) {
            let mut room = room.iter_mut();
            batch::write(vertices, triangles, |word| {
                room.next().into_iter().for_each(|place| *place = word);
            });
        }
    }

    /// Draws the copies that have been gathered, and empties `stamps` for more.
    pub fn stamps(&mut self, stamps: &mut Stamps, style: Style) {
        if !stamps.is_empty()
            && let Some(room) = self.carry(Stamps::WORDS, style - Style::LIT)
        {
            stamps.write(room);
        }
        stamps.clear();
    }

    /// The room for a batch that the list itself carries.
    pub(crate) fn carry(&mut self, length: usize, style: Style) -> Option<&mut [u64]> {
        let words = u16::try_from(length).expect("a batch is small");
        let header = self.drawing_header(command::CARRIED, style, words, 0);
        self.command(header, length)
    }

    /// The room that the next [`carry`](Self::carry) will give, for a batch whose length is not
    /// known until it has been written.
    #[inline]
    pub(crate) fn draft<const MOST: usize>(&mut self) -> Option<&mut [u64; MOST]> {
        // The command's header comes first, and the list's end must still fit.
        if self.length + 1 + MOST >= self.words.len() {
            self.cut_short();
        }
        self.words.get_mut(self.length + 1..)?.first_chunk_mut()
    }

    /// Ends the list.
    pub fn finish(mut self) -> Finished {
        self.end_run();
        self.words[0] = self.passed_words as u64 * 8;
        self.words[self.length] = Header { operation: command::END, ..Header::default() }.pack();
        Finished {
            words: self.length + 1,
            complete: self.complete,
            depth_rows: self.depth_rows,
            charged_cycles: self.charged_cycles,
        }
    }

    #[inline]
    fn set<const WORDS: usize>(&mut self, first: usize, words: [u64; WORDS]) {
        if let Some(room) = self.setting::<WORDS>(first) {
            room.iter_mut().zip(words).for_each(|(word, value)| *word = value);
        }
    }

    /// The room for some settings, from the `first` on.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "there are only a few settings")]
    fn setting<const WORDS: usize>(&mut self, first: usize) -> Option<&mut [u64; WORDS]> {
        let header = Header {
            operation: command::SET,
            words: WORDS as u16,
            value: first as u32,
            ..Header::default()
        };
        self.packed_command(header.pack(), WORDS)?.first_chunk_mut()
    }

    /// Writes a header, and gives the room for the words after it.
    #[inline]
    fn command(&mut self, header: Header, following: usize) -> Option<&mut [u64]> {
        self.packed_command(header.pack(), following)?.get_mut(..following)
    }

    #[inline(never)]
    fn packed_command(&mut self, header: u64, following: usize) -> Option<&mut [u64]> {
        self.end_run();
        let (first, rest) = self.take(1 + following)?.split_first_mut()?;
        *first = header;
        Some(rest)
    }

    #[inline]
    fn end_run(&mut self) {
        let words = core::mem::take(&mut self.run);
        if words > 0 {
            self.words[self.length - usize::from(words) - 1] =
                Header { operation: command::PASS, words, ..Header::default() }.pack();
            self.passed_words += usize::from(words);
        }
    }

    /// The next `count` words, if they leave room for the end of the list.
    #[inline]
    fn take(&mut self, count: usize) -> Option<&mut [u64]> {
        let start = self.length;
        if start + count >= self.words.len() {
            self.cut_short();
            return None;
        }
        self.length += count;
        self.words.get_mut(start..start + count)
    }

    #[inline]
    fn baked_header(&self, operation: u8, baked: Baked, style: Style) -> Header {
        let Baked { address: value, bytes } = baked;
        assert!(
            bytes == 0 || value.is_multiple_of(8) && bytes.is_multiple_of(8),
            "baked data must be whole and aligned to 8 bytes"
        );
        let words = u16::try_from(bytes / 8).expect("a mesh must be under 512 KiB: split it");
        self.drawing_header(operation, style, words, value)
    }

    #[inline]
    fn drawing_header(&self, operation: u8, style: Style, words: u16, value: u32) -> Header {
        Header { operation, pixel_class: self.pixel_class, style: style.bits(), words, value }
    }
}
