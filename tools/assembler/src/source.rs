//! Reads source files into plain lines: no comments, includes, macros or repeats.

use std::collections::HashMap;

/// Deeper than this, a macro or a file is taken to contain itself.
const DEEPEST: usize = 32;

/// What is wrong, and where.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}\n    {text}")]
pub struct Error {
    place: String,
    cause: String,
    text: String,
}

/// One statement.
#[derive(Clone, Debug)]
pub struct Line {
    /// The file and line, and those of the macro calls that led here.
    place: String,
    pub text: String,
}

impl Line {
    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error { place: self.place.clone(), cause: cause.into(), text: self.text.clone() }
    }

    /// The first word, and what follows it.
    pub fn split(&self) -> (&str, &str) {
        first_word(&self.text)
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// The parts between commas.
pub fn operands(text: &str) -> Vec<&str> {
    if text.is_empty() { Vec::new() } else { text.split(',').map(str::trim).collect() }
}

/// The lines of the file `name`, with everything expanded.
pub fn expand(name: &str, read: &dyn Fn(&str) -> Option<String>) -> Result<Vec<Line>, Error> {
    let mut expander = Expander { read, macros: HashMap::new(), lines: Vec::new() };
    expander.expand(&[Line { place: name.into(), text: format!(".include {name}") }], 0)?;
    Ok(expander.lines)
}

struct Expander<'a> {
    read: &'a dyn Fn(&str) -> Option<String>,
    /// Parameters and body, by name.
    macros: HashMap<String, (Vec<String>, Vec<Line>)>,
    lines: Vec<Line>,
}

impl Expander<'_> {
    fn expand(&mut self, mut lines: &[Line], depth: usize) -> Result<(), Error> {
        while let Some(line) = lines.split_off_first() {
            if depth > DEEPEST {
                return Err(line.error("a macro or a file contains itself"));
            }
            match line.split() {
                (".include", name) => {
                    let text =
                        (self.read)(name).ok_or_else(|| line.error("cannot read the file"))?;
                    self.expand(&statements(name, &text), depth + 1)?;
                }
                (".macro", rest) => {
                    let (name, parameters) = first_word(rest);
                    let parameters = operands(parameters).into_iter().map(String::from).collect();
                    self.macros.insert(name.into(), (parameters, body(line, &mut lines)?.to_vec()));
                }
                (".for", rest) => {
                    let (name, values) = rest.split_once(" in ").ok_or_else(|| {
                        line.error("write `.for NAME in 0..8` or `.for NAME in a, b`")
                    })?;
                    let body = body(line, &mut lines)?;
                    for value in repeats(values) {
                        self.expand(&substitute(body, &[name.trim()], &[&value], ""), depth + 1)?;
                    }
                }
                (name, rest) => match self.macros.get(name) {
                    Some((parameters, _)) if parameters.len() != operands(rest).len() => {
                        return Err(line.error(format!("`{name}` takes {}", parameters.join(", "))));
                    }
                    Some((parameters, body)) => {
                        let caller = format!(", from {}", line.place);
                        let body = substitute(body, parameters, &operands(rest), &caller);
                        self.expand(&body, depth + 1)?;
                    }
                    None => self.lines.push(line.clone()),
                },
            }
        }
        Ok(())
    }
}

/// A file's statements. A label becomes one of its own.
fn statements(name: &str, text: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    for (index, text) in text.lines().enumerate() {
        let code = text.split_once(';').map_or(text, |(code, _)| code);
        for text in code.split_inclusive(':').map(str::trim).filter(|text| !text.is_empty()) {
            lines.push(Line { place: format!("{name}:{}", index + 1), text: text.into() });
        }
    }
    lines
}

/// Takes the lines up to the `.end` that closes `opening`.
fn body<'a>(opening: &Line, lines: &mut &'a [Line]) -> Result<&'a [Line], Error> {
    let mut open = 1;
    let length = lines.iter().position(|line| {
        match line.split().0 {
            ".macro" | ".for" => open += 1,
            ".end" => open -= 1,
            _ => {}
        }
        open == 0
    });
    let (body, rest) = lines.split_at(length.ok_or_else(|| opening.error("there is no `.end`"))?);
    *lines = &rest[1..];
    Ok(body)
}

fn repeats(values: &str) -> Vec<String> {
    let range = values
        .split_once("..")
        .and_then(|(start, end)| Some(start.trim().parse::<u8>().ok()?..end.trim().parse().ok()?));
    match range {
        Some(range) => range.map(|value| value.to_string()).collect(),
        None => operands(values).into_iter().map(String::from).collect(),
    }
}

fn substitute(
    body: &[Line],
    names: &[impl AsRef<str>],
    values: &[&str],
    caller: &str,
) -> Vec<Line> {
    let replace = |text: &String| {
        names.iter().zip(values).fold(text.clone(), |text, (name, value)| {
            text.replace(&format!("{{{}}}", name.as_ref()), value)
        })
    };
    body.iter()
        .map(|line| Line { place: format!("{}{caller}", line.place), text: replace(&line.text) })
        .collect()
}
