//! A line of a script, cut into words.

const QUOTES: [char; 3] = ['"', '“', '”'];

/// The words before any comment. Text in double quotes is one word.
#[derive(Debug)]
pub struct Words<'a> {
    /// With their own case, and without their quotes.
    written: Vec<&'a str>,
    /// In lower case. Quoted text is a lone quote, so that it is never taken for a keyword.
    folded: Vec<String>,
}

impl<'a> Words<'a> {
    /// What stands for quoted text among the [`Words::keywords`].
    pub const QUOTED: &'static str = "\"";

    /// Cuts up a line.
    pub fn split(line: &'a str) -> Result<Self, String> {
        let (mut written, mut folded) = (Vec::new(), Vec::new());
        let mut rest = line.trim_start();
        while !rest.is_empty() && !rest.starts_with('#') {
            let quoted = rest.strip_prefix(QUOTES);
            let (word, after) = match quoted {
                Some(text) => text.split_once(QUOTES).ok_or("the closing quote is missing")?,
                None => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
            };
            written.push(word);
            folded.push(quoted.map_or_else(|| word.to_lowercase(), |_| Self::QUOTED.into()));
            rest = after.trim_start();
        }
        Ok(Self { written, folded })
    }

    /// Each word in lower case, to match commands against.
    pub fn keywords(&self) -> Vec<&str> {
        self.folded.iter().map(String::as_str).collect()
    }

    /// Each word as it was written, for names and text.
    pub fn written(&self) -> &[&'a str] {
        &self.written
    }

    /// An error that gives the form of the line's command, after its first word.
    pub fn usage<T>(&self, form: &str) -> Result<T, String> {
        Err(format!("write `{}{form}`", self.folded.first().map_or("", String::as_str)))
    }
}
