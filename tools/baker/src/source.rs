//! Text files that people write, and errors that point into them.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use miette::{LabeledSpan, NamedSource, Report, Result, miette};
use serde::de::DeserializeOwned;
use toml::Spanned;

/// No task or recipe comes near this size, so anything larger is the wrong file.
const MOST_BYTES: u64 = 1 << 20;
/// A longer line is not quoted in an error, since it would fill the terminal.
const LONGEST_QUOTED_LINE_BYTES: usize = 400;

/// The text of one TOML file.
#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    /// Reads a UTF-8 file of at most 1 MiB, with or without a byte order mark.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|cause| miette!("cannot read {}: {cause}", path.display()))?;
        Self::from_bytes(path, &bytes)
    }

    /// Like [`Source::read`], for bytes in memory. `path` names them in errors.
    pub fn from_bytes(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self> {
        let path = path.as_ref();
        let name = path.display();
        if bytes.len() as u64 > MOST_BYTES {
            return Err(miette!("{name} is larger than 1 MiB: check that it is the right file"));
        }
        let marked = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        let unmarked = matches!(bytes, [1..=0x7f, 0, _, 0, ..] | [0, 1..=0x7f, 0, _, ..]);
        if marked || unmarked {
            return Err(miette!("{name} is UTF-16 text: save it as UTF-8"));
        }
        let text = str::from_utf8(bytes).map_err(|cause| {
            let (good, bad) = bytes.split_at(cause.valid_up_to());
            let line = 1 + good.iter().filter(|&&byte| byte == b'\n').count();
            miette!("{name}:{line}: byte {:#04x} is not UTF-8 text: save the file as UTF-8", bad[0])
        })?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { path: path.to_owned(), text })
    }

    /// Where the text came from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text, with plain line endings.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Reads the text as TOML. Wrap a field in [`Spanned`] to point at it in a later error.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|cause| {
            let span = cause.span().unwrap_or(0..0);
            // These come from web pages and word processors, and look like what TOML wants.
            let message = match self.text.get(span.start..).and_then(|rest| rest.chars().next()) {
                Some(space) if space.is_whitespace() && !space.is_ascii() => {
                    format!("this space is U+{:04X}: type an ordinary one", u32::from(space))
                }
                Some('“' | '”' | '‘' | '’') => {
                    "this quote is curly: type a straight one".into()
                }
                _ => cause.message().replace("expected f32", "expected a number"),
            };
            self.error(span, message)
        })
    }

    /// An error that reads `file:line:column: message` and quotes the bytes in `span`.
    pub fn error(&self, span: Range<usize>, message: impl Display) -> Report {
        let start = self.text.floor_char_boundary(span.start);
        let before = &self.text[..start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = self.text[start..].find('\n').map_or(self.text.len(), |rest| start + rest);
        let line = 1 + before.matches('\n').count();
        let column = 1 + before[line_start..].chars().count();
        let name = self.path.display().to_string();
        let message = format!("{name}:{line}:{column}: {message}");
        if line_end - line_start > LONGEST_QUOTED_LINE_BYTES || self.text.is_empty() {
            return miette!("{message}");
        }
        let end = self.text.floor_char_boundary(span.end.clamp(start, line_end));
        miette!(labels = [LabeledSpan::underline(start..end)], "{message}")
            .with_source_code(NamedSource::new(name, self.text.clone()))
    }

    /// What the word under `key` stands for, however it is typed.
    pub fn choice<T: Copy>(
        &self,
        key: &str,
        word: &Spanned<String>,
        choices: &[(&str, T)],
    ) -> Result<T> {
        let found = choices.iter().find(|(name, _)| plain(name) == plain(word.get_ref()));
        found.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
            self.error(word.span(), format!("`{key}` must be one of {}", names.join(", ")))
        })
    }
}

/// A word without its letter case and accents, and with hyphens for spaces and underscores.
pub(crate) fn plain(word: &str) -> String {
    let spaced = deunicode::deunicode(word).replace('_', " ").to_lowercase();
    spaced.split_whitespace().collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        size: f32,
        kind: Spanned<String>,
    }

    fn read(bytes: &[u8]) -> Result<(f32, u8)> {
        let source = Source::from_bytes("a.toml", bytes)?;
        let sample: Sample = source.parse()?;
        let kind = source.choice("kind", &sample.kind, &[("hold", 1), ("push-down", 2)])?;
        Ok((sample.size, kind))
    }

    fn error(bytes: &[u8]) -> String {
        read(bytes).unwrap_err().to_string()
    }

    #[test]
    fn text_from_any_editor_reads_the_same() {
        let text = "\u{feff}size = 100\r\nkind = 'Push Down'\r\n";
        assert_eq!(read(text.as_bytes()).unwrap(), (100.0, 2));
    }

    #[test]
    fn errors_name_the_place_and_the_cause() {
        assert!(error(b"kind = 'hold'\nsize = 'big'").starts_with("a.toml:2:8: invalid type"));
        assert_eq!(
            error(b"size = 1\nkind = 'up'"),
            "a.toml:2:8: `kind` must be one of \"hold\", \"push-down\""
        );
        assert!(error(b"size = 1\n\nsise = 2").starts_with("a.toml:3:1: unknown field `sise`"));
        assert!(error(b"").starts_with("a.toml:1:1: missing field"));
    }

    #[test]
    fn pasted_spaces_quotes_and_numbers_are_explained() {
        for (text, cause) in [
            ("kind =\u{a0}'hold'", "1:7: this space is U+00A0"),
            ("kind = “hold”", "1:8: this quote is curly"),
            ("size = '4'", "expected a number"),
        ] {
            assert!(error(text.as_bytes()).contains(cause), "{}", error(text.as_bytes()));
        }
    }

    #[test]
    fn other_encodings_are_explained() {
        assert!(error(b"size = 1\n# caf\xe9\n").starts_with("a.toml:2: byte 0xe9 is not UTF-8"));
        assert!(error(b"\xff\xfes\0i\0").contains("UTF-16"));
        assert!(error(b"s\0i\0z\0").contains("UTF-16"));
    }

    #[test]
    fn a_huge_or_missing_file_is_refused() {
        assert!(error(&vec![b'#'; (1 << 20) + 1]).contains("larger than 1 MiB"));
        let missing = Source::read("no-such-file.toml").unwrap_err().to_string();
        assert!(missing.starts_with("cannot read no-such-file.toml"));
    }
}
