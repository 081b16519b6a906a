//! Conditions on a state report, such as `screen == results` or `motor_on/motor_reads in 0.4..0.6`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::state::{State, number};

/// Each operator, with the orderings that satisfy it.
const OPERATORS: [(&str, &[Ordering]); 6] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<", &[Less]),
    ("<=", &[Less, Equal]),
    (">", &[Greater]),
    (">=", &[Greater, Equal]),
];

/// Something that a report does or does not satisfy.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    /// The left side as written.
    subject: String,
    numerator: Term,
    denominator: Option<Term>,
    test: Test,
}

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Key(String),
    /// Since the report before.
    Change(String),
}

#[derive(Clone, Debug, PartialEq)]
enum Test {
    Compare(&'static [Ordering], f64),
    Between(f64, f64),
    Word {
        word: String,
        equal: bool,
    },
    /// Equal to the twin's value, which the compiler puts in its place.
    Host,
}

/// Why a condition does not hold.
#[derive(Debug, PartialEq, Eq)]
pub enum Miss {
    /// The report lacks what it takes to tell.
    Unknown(String),
    /// The value is not the one wanted.
    False(String),
}

impl std::fmt::Display for Miss {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (Self::Unknown(why) | Self::False(why)) = self;
        formatter.write_str(why)
    }
}

impl Condition {
    /// Reads `SUBJECT OPERATOR VALUE`.
    pub fn parse(words: &[&str]) -> Result<Self, String> {
        let &[subject, operator, value] = words else {
            return Err("a condition is three words, such as `screen == title`".into());
        };
        let (numerator, denominator) = match subject.split_once('/') {
            Some((top, bottom)) => (Term::parse(top)?, Some(Term::parse(bottom)?)),
            None => (Term::parse(subject)?, None),
        };
        let test = Test::parse(operator, value)?;
        let plain = matches!((&numerator, &denominator), (Term::Key(_), None));
        if !plain && matches!(test, Test::Host | Test::Word { .. }) {
            return Err(format!("`{subject}` is a number, and `{value}` is not"));
        }
        Ok(Self { subject: subject.into(), numerator, denominator, test })
    }

    /// Whether it compares the ROM with its twin.
    pub fn needs_host(&self) -> bool {
        self.test == Test::Host
    }

    /// Replaces `host` with the value in the twin's report.
    pub fn resolve(mut self, host: &State) -> Result<Self, String> {
        if self.needs_host() {
            let missing = || format!("the host has no `{}`; it reports {host}", self.subject);
            let word = host.get(&self.subject).ok_or_else(missing)?.into();
            self.test = Test::Word { word, equal: true };
        }
        Ok(self)
    }

    /// Judges `state`; `previous` is the report before it.
    pub fn check(&self, state: &State, previous: Option<&State>) -> Result<(), Miss> {
        let subject = &self.subject;
        let amount = || {
            let numerator = self.numerator.amount(state, previous)?;
            match self.denominator.as_ref().map(|term| term.amount(state, previous)).transpose()? {
                Some(0.0) => Err(Miss::False(format!("{subject} divides by 0"))),
                denominator => Ok(numerator / denominator.unwrap_or(1.0)),
            }
        };
        let (holds, found) = match &self.test {
            Test::Compare(orderings, wanted) => {
                let amount = amount()?;
                let ordering = amount.partial_cmp(wanted);
                (ordering.is_some_and(|found| orderings.contains(&found)), amount.to_string())
            }
            Test::Between(low, high) => {
                let amount = amount()?;
                ((*low..=*high).contains(&amount), amount.to_string())
            }
            Test::Word { word, equal } => {
                let found = text(state, subject)?;
                let wanted = if *equal { format!(", not {word}") } else { String::new() };
                ((found == word) == *equal, format!("{found}{wanted}"))
            }
            Test::Host => {
                return Err(Miss::Unknown("there is no host to compare with here".into()));
            }
        };
        if holds { Ok(()) } else { Err(Miss::False(format!("{subject} is {found}"))) }
    }
}

impl Term {
    fn parse(word: &str) -> Result<Self, String> {
        let call = word.split_once('(').filter(|(name, _)| name.eq_ignore_ascii_case("change"));
        let changed = call.and_then(|(_, rest)| rest.strip_suffix(')'));
        let key = changed.unwrap_or(word);
        if key.is_empty() || !key.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c)) {
            return Err(format!("`{word}` is neither a key nor `change(KEY)`"));
        }
        Ok(if changed.is_some() { Self::Change(key.into()) } else { Self::Key(key.into()) })
    }

    fn amount(&self, state: &State, previous: Option<&State>) -> Result<f64, Miss> {
        let read = |state, key| {
            let text = text(state, key)?;
            number(text).ok_or_else(|| Miss::False(format!("{key} is {text}, which is no number")))
        };
        match (self, previous) {
            (Self::Key(key), _) => read(state, key),
            (Self::Change(key), Some(previous)) => Ok(read(state, key)? - read(previous, key)?),
            (Self::Change(_), None) => {
                Err(Miss::Unknown("`change` needs an earlier report".into()))
            }
        }
    }
}

impl Test {
    fn parse(operator: &str, value: &str) -> Result<Self, String> {
        if operator.eq_ignore_ascii_case("in") {
            let ends = value.split_once("..").and_then(|(low, high)| number(low).zip(number(high)));
            return match ends {
                Some((low, high)) if low <= high => Ok(Self::Between(low, high)),
                _ => Err(format!("`{value}` is not a range such as 0.4..0.6")),
            };
        }
        let Some((_, orderings)) = OPERATORS.iter().find(|(name, _)| *name == operator) else {
            return Err(format!("`{operator}` is not one of == != < <= > >= in"));
        };
        let value = if value.eq_ignore_ascii_case("host") { "host" } else { value };
        match (operator, value, number(value)) {
            (_, _, Some(number)) => Ok(Self::Compare(orderings, number)),
            ("==", "host", _) => Ok(Self::Host),
            (_, "host", _) => Err("`host` goes only with ==".into()),
            ("==" | "!=", ..) => Ok(Self::Word { word: value.into(), equal: operator == "==" }),
            _ => Err(format!("`{operator}` compares numbers, and `{value}` is not one")),
        }
    }
}

fn text<'a>(state: &'a State, key: &str) -> Result<&'a str, Miss> {
    state.get(key).ok_or_else(|| Miss::Unknown(format!("the report has no `{key}`")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Condition, String> {
        Condition::parse(&text.split(' ').collect::<Vec<_>>())
    }

    fn check(text: &str) -> Result<(), Miss> {
        let before = State::new("steps=60 ticks=46875000");
        let now = State::new("screen=title steps=180 ticks=140625000 on=3 reads=12 none=0 d=1e3");
        parse(text).unwrap().check(&now, Some(&before))
    }

    #[test]
    fn every_operator_holds_on_one_side_only() {
        for (holds, fails) in [
            ("screen == title", "screen == flight"),
            ("screen != flight", "screen != title"),
            ("steps == 180.0", "steps == 181"),
            ("steps != 1", "steps != 180"),
            ("steps < 181", "steps < 180"),
            ("steps <= 180", "steps <= 179"),
            ("steps > -1", "steps > 180"),
            ("steps >= 180", "steps >= 180.5"),
            ("on/reads in 0.25..0.3", "on/reads in 0.26..0.3"),
            ("change(steps)/change(seconds) == 60", "on/none >= 0"),
            ("d == 1e3", "d == 1000"),
        ] {
            assert_eq!(check(holds), Ok(()), "{holds}");
            assert!(matches!(check(fails), Err(Miss::False(_))), "{fails}");
        }
    }

    #[test]
    fn a_missing_key_satisfies_nothing() {
        assert_eq!(check("scren != title"), Err(Miss::Unknown("the report has no `scren`".into())));
    }

    #[test]
    fn the_host_is_compared_as_text() {
        let condition =
            parse("digest == host").unwrap().resolve(&State::new("digest=0123")).unwrap();
        assert_eq!(condition.check(&State::new("digest=0123"), None), Ok(()));
        let miss = condition.check(&State::new("digest=123"), None);
        assert_eq!(miss, Err(Miss::False("digest is 123, not 0123".into())));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["a = 1", "a < b", "a in 2..1", "a/b == c", "a != host", "f(a) > 1", "a =="] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
