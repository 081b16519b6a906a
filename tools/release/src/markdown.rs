//! Markdown as GitHub reads it.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// The parts of a page, with each heading given the name by which links reach it.
pub fn parse(text: &str) -> Vec<Event<'_>> {
    let mut events: Vec<_> = Parser::new_ext(text, Options::ENABLE_TABLES).collect();
    for start in 0..events.len() {
        if let [Event::Start(Tag::Heading { id, .. }), rest @ ..] = &mut events[start..] {
            *id = Some(anchor(rest).into());
        }
    }
    events
}

/// The names of a page's headings.
pub fn anchors<'a>(events: &'a [Event]) -> impl Iterator<Item = &'a str> {
    events.iter().filter_map(|event| match event {
        Event::Start(Tag::Heading { id, .. }) => id.as_deref(),
        _ => None,
    })
}

fn anchor(heading: &[Event]) -> String {
    let inside = heading.iter().take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_))));
    let words = inside.filter_map(|event| match event {
        Event::Text(words) | Event::Code(words) => Some(words.to_lowercase().replace(' ', "-")),
        _ => None,
    });
    String::from_iter(words).replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::{Path, PathBuf};

    use super::*;

    #[test]
    fn a_heading_is_named_by_its_words() {
        let events = parse("# The RDP's time\n\n## `cargo xtask fly TASK`\n");
        assert!(anchors(&events).eq(["the-rdps-time", "cargo-xtask-fly-task"]));
    }

    fn leads_somewhere(page: &Path, link: &str) -> bool {
        let (file, heading) = link.split_once('#').unwrap_or((link, ""));
        let path = if file.is_empty() { page.into() } else { page.with_file_name(file) };
        let has_heading = |text: String| anchors(&parse(&text)).any(|it| it == heading);
        link.starts_with("https://")
            || (heading.is_empty() && path.exists())
            || fs::read_to_string(path).is_ok_and(has_heading)
    }

    /// The pages in the folders of docs/.
    fn pages() -> Vec<PathBuf> {
        let inside = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten();
        let paths =
            inside(crate::checkout().join("docs")).flat_map(|it| inside(it.unwrap().path()));
        let paths = paths.map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|it| it == "md")).collect()
    }

    #[test]
    fn the_index_lists_every_page() {
        let docs = crate::checkout().join("docs");
        let index = fs::read_to_string(docs.join("README.md")).unwrap();
        let pages = pages();
        assert!(!pages.is_empty());
        for page in pages {
            let link = format!("]({})", page.strip_prefix(&docs).unwrap().display());
            assert!(index.contains(&link), "{link}");
        }
    }

    #[test]
    fn every_link_in_the_docs_leads_somewhere() {
        let others = ["README.md", "CHANGELOG.md", "docs/README.md"];
        let mut broken = Vec::new();
        for page in pages().into_iter().chain(others.map(|it| crate::checkout().join(it))) {
            for event in parse(&fs::read_to_string(&page).unwrap()) {
                if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) =
                    event
                    && !leads_somewhere(&page, &dest_url)
                {
                    broken.push(format!("{}: {dest_url}", page.display()));
                }
            }
        }
        assert!(broken.is_empty(), "{broken:#?}");
    }
}
