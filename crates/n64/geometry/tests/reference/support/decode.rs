//! Reads the RDP's triangle commands back into corners and planes.

/// A place on the screen, in pixels.
pub type Place = [f64; 2];

/// An attribute at the start of the long edge, and its change per x, along that edge, and per y.
type Plane = [f64; 4];

const SET_SCISSOR: u64 = 0x2D;
const SET_PRIMITIVE_COLOUR: u64 = 0x3A;

/// A triangle as the RDP walks it.
#[derive(Clone, Debug, PartialEq)]
pub struct Triangle {
    /// Top, middle and bottom.
    pub corners: [Place; 3],
    /// The widest gap between the ends of edges that should meet, in pixels.
    pub gap: f64,
    pub long_edge_is_left: bool,
    /// The scissor's top left and bottom right.
    pub scissor: [Place; 2],
    /// The primitive colour, if it is set just before.
    pub colour: Option<[u8; 4]>,
    /// Where the long edge crosses the top of the first row, and its slope.
    long_edge: (Place, f64),
    shade: Option<[Plane; 4]>,
    texture: Option<[Plane; 4]>,
    depth: Option<Plane>,
}

/// What the RDP interpolates at one place.
#[derive(Debug)]
pub struct Sample {
    /// Out of 255.
    pub shade: Option<[f64; 4]>,
    /// In texels.
    pub texel: Option<[f64; 2]>,
    /// Out of 1.
    pub depth: Option<f64>,
}

/// Each word that is not a triangle or its colour, with the triangles after it. The first is a
/// stand-in, 0.
pub fn sections(mut words: &[u64]) -> Vec<(u64, Vec<Triangle>)> {
    let mut sections = vec![(0, Vec::new())];
    let mut scissor = [[0.0; 2], [320.0, 240.0]];
    let is_triangle = |word: &u64| word >> 59 == 1;
    while let Some(&first) = words.first() {
        let is_colour = first >> 32 == SET_PRIMITIVE_COLOUR << 24;
        if words.get(usize::from(is_colour)).is_some_and(is_triangle) {
            words = &words[usize::from(is_colour)..];
            let colour = first.to_be_bytes().last_chunk().copied().filter(|_| is_colour);
            sections.last_mut().unwrap().1.push(Triangle::take(&mut words, scissor, colour));
        } else {
            if first >> 56 == SET_SCISSOR {
                let pixels = |lowest: usize| (first >> lowest & 0xFFF) as f64 / 4.0;
                scissor = [[44, 32], [12, 0]].map(|corner| corner.map(pixels));
            }
            sections.push((*words.split_off_first().unwrap(), Vec::new()));
        }
    }
    sections
}

/// The signed number of `bits` bits that starts at bit `lowest`.
fn field(word: u64, lowest: usize, bits: usize) -> f64 {
    ((word << (64 - lowest - bits)).cast_signed() >> (64 - bits)) as f64
}

fn planes(block: &[u64]) -> [Plane; 4] {
    [48, 32, 16, 0].map(|lowest| {
        let fraction = |word: u64| (word >> lowest & 0xFFFF) as f64 / 65_536.0;
        [0, 1, 4, 5].map(|term| field(block[term], lowest, 16) + fraction(block[term + 2]))
    })
}

impl Triangle {
    fn take(words: &mut &[u64], scissor: [Place; 2], colour: Option<[u8; 4]>) -> Self {
        let mut take = |count| words.split_off(..count).expect("a command is cut short");
        let edges = take(4);
        let halves = |word| [32, 0].map(|lowest| field(word, lowest, 32) / 65_536.0);
        assert_eq!(edges[0] >> 48 & 0x7F, 0, "level and tile");
        let [top, middle, bottom] = [0, 16, 32].map(|lowest| field(edges[0], lowest, 14) / 4.0);
        let along = |word, from: f64, y: f64| halves(word)[0] + halves(word)[1] * (y - from);
        let long = |y| along(edges[2], top.floor(), y);
        let (upper, lower) = (|y| along(edges[3], top.floor(), y), |y| along(edges[1], middle, y));
        let gaps = [
            (top < middle, upper(top) - long(top)),
            (top < middle, upper(middle) - lower(middle)),
            (middle < bottom, lower(bottom) - long(bottom)),
        ];
        Self {
            corners: [[long(top), top], [lower(middle), middle], [long(bottom), bottom]],
            gap: gaps.iter().filter(|gap| gap.0).map(|gap| gap.1.abs()).fold(0.0, f64::max),
            long_edge_is_left: edges[0] >> 55 & 1 == 1,
            long_edge: ([long(top.floor()), top.floor()], halves(edges[2])[1]),
            scissor,
            colour,
            shade: (edges[0] >> 58 & 1 == 1).then(|| planes(take(8))),
            texture: (edges[0] >> 57 & 1 == 1).then(|| planes(take(8))),
            depth: (edges[0] >> 56 & 1 == 1).then(|| {
                let [[start, per_x], [per_edge, per_y]] = [take(1)[0], take(1)[0]].map(halves);
                [start, per_x, per_edge, per_y]
            }),
        }
    }

    /// Twice the area: positive if the long edge is on the left.
    pub fn doubled_area(&self) -> f64 {
        let [[top_x, top_y], [middle_x, middle_y], [bottom_x, bottom_y]] = self.corners;
        (middle_x - top_x) * (bottom_y - top_y) - (middle_y - top_y) * (bottom_x - top_x)
    }

    /// The attributes at `place`, reached as the RDP does: down the long edge to the row, along the
    /// row, then down within it.
    pub fn sample(&self, [x, y]: Place) -> Sample {
        let ([start_x, start_y], slope) = self.long_edge;
        let rows = y.floor() - start_y;
        let at = |[start, per_x, per_edge, per_y]: Plane| {
            start + per_edge * rows + per_x * (x - start_x - slope * rows) + per_y * (y - y.floor())
        };
        Sample {
            shade: self.shade.map(|planes| planes.map(at)),
            texel: self.texture.map(|[s, t, w, _]| [s, t].map(|axis| at(axis) / at(w) * 1024.0)),
            depth: self.depth.map(|plane| at(plane) / 32_768.0),
        }
    }

    /// Covered points in the scissor, on the RDP's quarter-pixel grid: the first, middle and last of
    /// up to 16 lines.
    pub fn covered(&self) -> Vec<Place> {
        let [top, middle, bottom] = self.corners;
        let [from, to] = self.scissor;
        let (first, end) = (top[1].max(from[1]), bottom[1].min(to[1]));
        let step = ((end - first) / 4.0).ceil().max(1.0) / 4.0;
        let lines = (0..).map(|line| first + f64::from(line) * step).take_while(|&y| y < end);
        let places = lines.flat_map(|y| {
            let cross = |a: Place, b: Place| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]);
            let long = cross(top, bottom);
            let short = if y < middle[1] { cross(top, middle) } else { cross(middle, bottom) };
            let left = (long.min(short).max(from[0]) * 4.0).ceil();
            let right = (long.max(short).min(to[0]) * 4.0).ceil() - 1.0;
            let columns = [left, ((left + right) / 2.0).floor(), right];
            columns.into_iter().filter(move |_| left <= right).map(move |x| [x / 4.0, y])
        });
        places.collect()
    }

    /// How far `place` is outside, in pixels.
    pub fn distance_to(&self, [x, y]: Place) -> f64 {
        let edges = [0, 1, 2].map(|index| {
            let ([from_x, from_y], [to_x, to_y]) =
                (self.corners[index], self.corners[(index + 1) % 3]);
            let (along_x, along_y, off_x, off_y) =
                (to_x - from_x, to_y - from_y, x - from_x, y - from_y);
            let length = (along_x * along_x + along_y * along_y).max(1e-12);
            let share = ((off_x * along_x + off_y * along_y) / length).clamp(0.0, 1.0);
            let is_inside = (along_x * off_y - along_y * off_x) * self.doubled_area() > 0.0;
            (is_inside, (off_x - along_x * share).hypot(off_y - along_y * share))
        });
        let nearest = edges.iter().map(|edge| edge.1).fold(f64::MAX, f64::min);
        if edges.iter().all(|edge| edge.0) { 0.0 } else { nearest }
    }
}
