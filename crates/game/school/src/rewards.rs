//! What medals and secrets earn. It all follows from the scores, so any save has what it deserves.

use updraft_flight::Medal;
use updraft_formats::lore::Chapter;
use updraft_formats::task::Light;

use crate::career::{Career, Standing, lore_key};
use crate::options::Options;

/// Something for the hangar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    Postal,
    WhiteSmoke,
    BigHead,
    Tiger,
    MusicRoom,
    RedSmoke,
    Dusk,
    Helium,
    Midnight,
    Night,
    Pinhead,
    RainbowSmoke,
    Golden,
}

/// What is counted towards a reward.
#[derive(Clone, Copy)]
enum Count {
    /// In any course.
    Medals,
    Golds,
    /// Stars and discoveries.
    Finds,
}

/// In the order of [`Reward`], which is about the order that they come in.
const TERMS: [(Reward, &str, Count, u8, &str); 13] = [
    (Reward::Postal, "Postal livery", Count::Medals, 1, "To earn it, win a medal"),
    (Reward::WhiteSmoke, "White smoke", Count::Medals, 3, "To earn it, win 3 medals"),
    (Reward::BigHead, "Big head", Count::Finds, 3, "To earn it, find 3 secrets"),
    (Reward::Tiger, "Tiger livery", Count::Medals, 6, "To earn it, win 6 medals"),
    (Reward::MusicRoom, "Music room", Count::Medals, 9, "To earn it, win 9 medals"),
    (Reward::RedSmoke, "Red smoke", Count::Finds, 12, "To earn it, find 12 secrets"),
    (Reward::Dusk, "Dusk tasks", Count::Medals, 12, "To earn it, win 12 medals"),
    (Reward::Helium, "Helium", Count::Golds, 6, "To earn it, win 6 gold medals"),
    (Reward::Midnight, "Midnight livery", Count::Finds, 30, "To earn it, find 30 secrets"),
    (Reward::Night, "Night tasks", Count::Medals, 18, "To earn it, win 18 medals"),
    (Reward::Pinhead, "Tiny head", Count::Golds, 12, "To earn it, win 12 gold medals"),
    (Reward::RainbowSmoke, "Rainbow smoke", Count::Finds, 58, "To earn it, find 58 secrets"),
    (Reward::Golden, "Golden livery", Count::Golds, 18, "To earn it, win 18 gold medals"),
];

impl Reward {
    pub(crate) fn name(self) -> &'static str {
        TERMS[self as usize].1
    }

    pub(crate) fn terms(self) -> &'static str {
        TERMS[self as usize].4
    }
}

/// A bit for each reward that has been earned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Earnings(u16);

impl Earnings {
    /// `islands` are the names of all that there are.
    #[inline(never)]
    pub fn of(career: &Career, islands: &mut dyn Iterator<Item = &str>) -> Self {
        let mut counts = [0; 3];
        for standing in (0..career.catalogue.0.len()).map(|index| career.standing(index)) {
            counts[Count::Medals as usize] += u32::from(standing.medal().is_some());
            counts[Count::Golds as usize] += u32::from(standing.medal() >= Some(Medal::Gold));
            if let Standing::Found { count, .. } = standing {
                counts[Count::Finds as usize] += u32::from(count);
            }
        }
        let found = islands.map(|island| career.save.finds(lore_key(island, Chapter::Discoveries)));
        counts[Count::Finds as usize] += found.map(u8::count_ones).sum::<u32>();
        let earned = TERMS.iter().filter(|it| counts[it.2 as usize] >= it.3.into());
        Self(earned.map(|it| 1 << it.0 as u16).sum())
    }

    pub fn has(self, reward: Reward) -> bool {
        self.0 >> reward as u16 & 1 != 0
    }

    /// The first that has not been earned.
    pub fn next(self) -> Option<Reward> {
        TERMS.iter().map(|it| it.0).find(|&it| !self.has(it))
    }

    /// Those of the hangar's choices that have been earned.
    pub fn finery(self, options: &Options) -> Finery {
        let mut finery = Finery::default();
        let chosen = [options.livery, options.smoke, options.hour, options.prank];
        for reward in chosen.into_iter().flatten().filter(|&it| self.has(it)) {
            match reward {
                Reward::Postal => finery.livery = Some([0xF8_F8FF, 0x20_50D0]),
                Reward::Tiger => finery.livery = Some([0xFF_8010, 0x20_2028]),
                Reward::Midnight => finery.livery = Some([0x20_2868, 0xC8_D0E0]),
                Reward::Golden => finery.livery = Some([0xFF_C820, 0xFF_F4B0]),
                Reward::WhiteSmoke => finery.smoke = &[[255, 255, 255]],
                Reward::RedSmoke => finery.smoke = &[[255, 56, 48]],
                Reward::RainbowSmoke => {
                    finery.smoke = &[[255, 56, 48], [255, 216, 40], [64, 224, 96], [64, 144, 255]]
                }
                Reward::Dusk => finery.light = Some(Light::Dusk),
                Reward::Night => finery.light = Some(Light::Night),
                Reward::BigHead => finery.head_growth = 1.4,
                Reward::Pinhead => finery.head_growth = -0.55,
                Reward::Helium => finery.has_helium = true,
                Reward::MusicRoom => {}
            }
        }
        finery
    }
}

/// The rewards that are in use. None of them changes how anything flies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Finery {
    /// The craft's two colours, as 0xRRGGBB, in place of the pilot's own.
    pub livery: Option<[u32; 2]>,
    /// The colours of the smoke that it trails, by turns.
    pub smoke: &'static [[u8; 3]],
    /// The time of day of scored tasks, in place of their own.
    pub light: Option<Light>,
    /// The share by which the pilot's head is too large.
    pub head_growth: f32,
    /// Whether the pilot's voice is an octave up.
    pub has_helium: bool,
}
