//! A package's name and a cartridge's title, from a folder's name.

use updraft_cartridge::Rom;

use super::library;

/// For a folder whose name has nothing usable in it.
const FALLBACK: &str = "game";
/// It leaves room in a file's name for what cargo adds.
const MOST_NAME_BYTES: usize = 64;
/// Cargo's own folders, and Rust's own crates.
const RESERVED: [&str; 9] =
    ["alloc", "build", "core", "deps", "examples", "incremental", "proc-macro", "std", "test"];

/// A name that cargo accepts, and that no crate of the library has.
pub fn package(folder: &str) -> String {
    let words = folder.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let mut name = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    name.truncate(MOST_NAME_BYTES);
    if name.is_empty() {
        FALLBACK.into()
    } else if name.starts_with(|it: char| it.is_ascii_digit())
        || RESERVED.contains(&&*name)
        || library::has_package(&name)
    {
        format!("my-{name}")
    } else {
        name
    }
}

/// As much of a name as the header can hold.
pub fn title(name: &str) -> String {
    let shown: String = name.chars().filter(|&it| is_shown(it)).collect();
    let title: String = shown.trim().chars().take(Rom::MOST_TITLE_BYTES).collect();
    if title.is_empty() { FALLBACK.into() } else { title.trim_end().into() }
}

/// Whether the header holds it as it is.
pub fn is_title(text: &str) -> bool {
    (1..=Rom::MOST_TITLE_BYTES).contains(&text.len()) && text.chars().all(is_shown)
}

fn is_shown(letter: char) -> bool {
    letter == ' ' || letter.is_ascii_graphic()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_package_and_a_title() {
        for (folder, name, shown) in [
            ("My Cube", "my-cube", "My Cube"),
            ("1080°", "my-1080", "1080"),
            ("n64", "my-n64", "n64"),
            ("build", "my-build", "build"),
            ("Glam!", "my-glam", "Glam!"),
            ("ゲーム", "game", "game"),
            ("-say \"hi\"\\", "say-hi", "-say \"hi\"\\"),
            ("the very long title of it", "the-very-long-title-of-it", "the very long title"),
        ] {
            assert_eq!((&*package(folder), &*title(folder)), (name, shown));
            assert!(is_title(shown));
        }
    }
}
