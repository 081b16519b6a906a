//! Framebuffers from the log, and their comparison with golden pictures.

use std::fs;
use std::path::{Path, PathBuf};

use miette::{Result, miette};
use updraft_ares::Picture;

const WIDTH: usize = 320;
/// How many lines of the log make a framebuffer.
pub const ROWS: usize = 240;
/// Another rasteriser's picture is judged by the mean colour of squares of this many pixels a side.
const SQUARE_SIDE: usize = 32;
/// How far a mean may be from ares's, out of 255. A right picture is within 12, and one with a
/// black craft over 50.
const MOST_DISTANCE: usize = 24;

/// Under a tolerance, a pixel this near to the golden one is the same. It covers dither.
const UNSEEN_DIFFERENCE: u8 = 24;

/// Decodes rows of RGBA5551 pixels, four hexadecimal digits each.
pub fn from_rows(rows: impl Iterator<Item = String>) -> Result<Picture> {
    let pixel = |digits: &[u8]| {
        let colour = u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?;
        Some([11, 6, 1].map(|shift| {
            let level = (colour >> shift & 0x1F) as u8;
            level << 3 | level >> 2
        }))
    };
    let row = |row: String| {
        let pixels: Option<Vec<_>> = row.as_bytes().chunks(4).map(pixel).collect();
        pixels.filter(|_| row.len() == 4 * WIDTH).ok_or_else(|| miette!("a damaged row: {row}"))
    };
    Ok(Picture::new(WIDTH, rows.map(row).collect::<Result<Vec<_>>>()?.concat()))
}

/// The file of the picture with this name.
pub fn path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.png"))
}

/// Compares `actual`, which is already in `out`, with its golden picture. Returns any complaint.
pub fn compare(
    actual: &Picture,
    name: &str,
    tolerance_percent: f64,
    golden: &Path,
    out: &Path,
) -> Result<Option<String>> {
    let (golden, diff) = (path(golden, name), path(out, &format!("{name}.diff")));
    // One from an earlier run would mislead; usually there is none.
    let _ = fs::remove_file(&diff);
    if !golden.exists() {
        actual.save(&golden)?;
        return Ok(Some(format!(
            "{} is new: look at it, and run again to accept it",
            golden.display()
        )));
    }
    let slack = if tolerance_percent > 0.0 { UNSEEN_DIFFERENCE } else { 0 };
    let (count, marked) = actual.difference(&Picture::load(&golden)?, slack);
    let percent = 100.0 * count as f64 / actual.area() as f64;
    if percent <= tolerance_percent {
        return Ok(None);
    }
    marked.save(&diff)?;
    Ok(Some(format!(
        "{count} pixels differ from {}, which is {percent:.2}%: see {} and {}",
        golden.display(),
        path(out, name).display(),
        diff.display()
    )))
}

/// The same for a picture from another emulator, which can never become the golden one.
pub fn compare_roughly(
    actual: &Picture,
    name: &str,
    golden: &Path,
    out: &Path,
) -> Result<Option<String>> {
    let golden = path(golden, name);
    let distance = actual.distance(&Picture::load(&golden)?, SQUARE_SIDE);
    Ok((distance > MOST_DISTANCE).then(|| {
        format!(
            "a part of {} is {distance} of 255 from {}, and {MOST_DISTANCE} is the most",
            path(out, name).display(),
            golden.display()
        )
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(digits: &str) -> Result<Picture> {
        from_rows([digits.repeat(WIDTH)].into_iter())
    }

    #[test]
    fn five_bits_fill_eight_and_coverage_is_dropped() {
        assert!(plain("F841").unwrap() == Picture::new(WIDTH, vec![[255, 8, 0]; WIDTH]));
        assert!(plain("0020").unwrap() == Picture::new(WIDTH, vec![[0, 0, 132]; WIDTH]));
        assert!(plain("F84").is_err() && plain("F84G").is_err());
    }

    #[test]
    fn a_new_picture_fails_once_and_a_changed_one_always() {
        let scratch = tempfile::tempdir().unwrap();
        let (golden, out) = (scratch.path().join("golden"), scratch.path().join("out"));
        let compare = |digits| compare(&plain(digits).unwrap(), "sky", 0.0, &golden, &out).unwrap();
        assert!(compare("0001").unwrap().contains("is new"));
        assert_eq!(compare("0001"), None);
        for _ in 0..2 {
            assert!(compare("0003").unwrap().starts_with("320 pixels differ"));
            assert!(out.join("sky.diff.png").exists());
        }
        assert_eq!(compare("0001"), None);
        assert!(!out.join("sky.diff.png").exists());
    }

    #[test]
    fn a_tolerance_is_a_share_of_the_pixels() {
        let scratch = tempfile::tempdir().unwrap();
        let picture = |lit| {
            Picture::new(10, (0..100).map(|it| [if it < lit { 25 } else { 24 }; 3]).collect())
        };
        Picture::new(10, vec![[0; 3]; 100]).save(&path(scratch.path(), "sky")).unwrap();
        let compare = |lit| compare(&picture(lit), "sky", 3.0, scratch.path(), scratch.path());
        assert_eq!(compare(3).unwrap(), None);
        assert!(compare(4).unwrap().unwrap().contains("4.00%"));
    }
}
