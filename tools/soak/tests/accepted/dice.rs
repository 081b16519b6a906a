//! Fills the gaps in a piece of TOML at random.

use fastrand::Rng;

pub struct Dice {
    pub random: Rng,
    /// How far from the middle of the map places may lie.
    pub reach_m: f32,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), reach_m: 0.0 }
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    /// Replaces `<1..5>` with a number, `<a|b>` with either, `<place>` with two coordinates, and
    /// `<text 24>` with so many letters at most. A line that starts with `?` may be left out.
    pub fn fill(&mut self, pattern: &str) -> String {
        let mut text = String::new();
        for line in pattern.lines().map(str::trim) {
            if line.starts_with('?') && self.random.bool() {
                continue;
            }
            for (turn, part) in line.trim_start_matches('?').split(['<', '>']).enumerate() {
                text += &if turn % 2 == 0 { part.into() } else { self.gap(part) };
            }
            text.push('\n');
        }
        text
    }

    fn gap(&mut self, gap: &str) -> String {
        if gap == "place" {
            let [east, north] = [self.reach_m; 2].map(|it| self.number(-it, it));
            format!("{east:?}, {north:?}")
        } else if let Some(most) = gap.strip_prefix("text ") {
            let most = most.parse().unwrap();
            let (length, letters) =
                (self.pick(&[1, most, most]), self.pick(&["W", "WM i", "%@_{|~'"]));
            let mut letter = || self.pick(letters.as_bytes()) as char;
            format!("\"W{}\"", (1..length).map(|_| letter()).collect::<String>())
        } else if let Some((least, most)) = gap.split_once("..") {
            format!("{:?}", self.number(least.parse().unwrap(), most.parse().unwrap()))
        } else {
            self.pick(&gap.split('|').collect::<Vec<_>>()).into()
        }
    }

    fn number(&mut self, least: f32, most: f32) -> f32 {
        let between = (least + (most - least) * self.random.f32()).round();
        let tiny = 1e-40_f32.clamp(least, most);
        self.pick(&[least, most, tiny, between, between, between, between, between])
    }

    /// Adds tables of each pattern, up to its limit or fewer, for as long as the file is accepted.
    pub fn grow(
        &mut self,
        text: &mut String,
        tables: &[(usize, &str)],
        accepts: impl Fn(&str) -> bool,
    ) {
        for &(most, pattern) in tables {
            let mut wanted = self.pick(&[0, 1, most, most]);
            for _ in 0..4 * wanted + 8 {
                let longer = format!("{text}{}", self.fill(pattern));
                if wanted > 0 && accepts(&longer) {
                    (*text, wanted) = (longer, wanted - 1);
                }
            }
        }
    }
}
