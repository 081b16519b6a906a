//! The player's manual, as one web page that needs no other file.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use miette::{Result, WrapErr, ensure};
use pulldown_cmark::{Event, Tag, html};

use crate::{SOURCES, VERSION, box_art, markdown, read, read_text};

const PAGE: &str = "docs/playing/manual.md";
const COVER_SCALE: u16 = 8;

/// The manual of the checkout at `root`.
pub fn manual(root: &Path) -> Result<String> {
    let page = root.join(PAGE);
    let body = to_html(&read_text(&page)?, &page).wrap_err_with(|| format!("in {PAGE}"))?;
    Ok(read_text(&root.join(SOURCES).join("manual.html"))?
        .replace("{version}", VERSION)
        .replace("{cover}", &embedded(&box_art::paint(root, COVER_SCALE)?))
        .replace("{body}", &body))
}

fn to_html(text: &str, page: &Path) -> Result<String> {
    let mut events = markdown::parse(text);
    let headings: Vec<_> = markdown::anchors(&events).map(|name| format!("#{name}")).collect();
    for event in &mut events {
        match event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                ensure!(dest_url.ends_with(".png"), "the picture {dest_url} is not a PNG file");
                *dest_url = embedded(&read(&page.with_file_name(&**dest_url))?).into();
            }
            Event::Start(Tag::Link { dest_url, .. }) => ensure!(
                dest_url.starts_with("https://") || headings.iter().any(|it| it == &**dest_url),
                help = "players get this page alone: link only to its headings, or to the web",
                "the link to {dest_url} would lead nowhere"
            ),
            _ => {}
        }
    }
    let mut body = String::new();
    html::push_html(&mut body, events.into_iter());
    Ok(body)
}

fn embedded(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_go_inside_and_headings_can_be_reached() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("sky.png"), "sky").unwrap();
        let text = "# Taking off\n\n![Sky](sky.png) [Again](#taking-off)";
        let html = to_html(text, &folder.path().join("page.md")).unwrap();
        assert!(html.contains(r#"<h1 id="taking-off">"#), "{html}");
        assert!(html.contains(r#"src="data:image/png;base64,c2t5""#), "{html}");
    }

    #[test]
    fn what_a_player_would_not_have_is_refused() {
        for text in ["[Tasks](tasks.md)", "[Up](#nowhere)", "![](lost.png)", "![](film.webp)"] {
            assert!(to_html(text, Path::new("page.md")).is_err(), "{text}");
        }
    }
}
