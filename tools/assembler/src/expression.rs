//! Integer expressions, with Rust's operators and their precedence.

use std::collections::HashMap;
use std::ops::Range;

/// Constants and labels.
pub type Symbols = HashMap<String, i64>;

type Operator = (&'static str, fn(i64, i64) -> Option<i64>);

/// Binary operators, loosest first.
const LEVELS: [&[Operator]; 6] = [
    &[("|", |a, b| Some(a | b))],
    &[("^", |a, b| Some(a ^ b))],
    &[("&", |a, b| Some(a & b))],
    &[
        ("<<", |a, b| a.checked_shl(b.try_into().ok()?)),
        (">>", |a, b| a.checked_shr(b.try_into().ok()?)),
    ],
    &[("+", i64::checked_add), ("-", i64::checked_sub)],
    &[("*", i64::checked_mul), ("/", i64::checked_div)],
];

pub fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_in_word)
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_.".contains(character)
}

pub fn define(symbols: &mut Symbols, name: &str, value: i64) -> Result<(), String> {
    if !is_name(name) {
        return Err(format!("`{name}` is not a name"));
    }
    match symbols.insert(name.into(), value) {
        Some(_) => Err(format!("`{name}` is already defined")),
        None => Ok(()),
    }
}

/// The low 32 bits of `value`, which must be in `range`.
pub fn fit(value: i64, range: Range<i64>) -> Result<u32, String> {
    u32::try_from(value & 0xFFFF_FFFF)
        .ok()
        .filter(|_| range.contains(&value))
        .ok_or_else(|| format!("{value} is not between {} and {}", range.start, range.end - 1))
}

pub fn evaluate(mut text: &str, symbols: &Symbols) -> Result<i64, String> {
    let value = binary(&mut text, symbols, 0)?;
    if text.trim().is_empty() { Ok(value) } else { Err(format!("unexpected `{}`", text.trim())) }
}

fn take(text: &mut &str, token: &str) -> bool {
    text.trim_start().strip_prefix(token).map(|rest| *text = rest).is_some()
}

fn binary(text: &mut &str, symbols: &Symbols, level: usize) -> Result<i64, String> {
    let Some(operators) = LEVELS.get(level) else { return unary(text, symbols) };
    let mut value = binary(text, symbols, level + 1)?;
    while let Some((token, apply)) = operators.iter().find(|(token, _)| take(text, token)) {
        let right = binary(text, symbols, level + 1)?;
        value =
            apply(value, right).ok_or_else(|| format!("{value} {token} {right} has no value"))?;
    }
    Ok(value)
}

fn unary(text: &mut &str, symbols: &Symbols) -> Result<i64, String> {
    if take(text, "-") {
        return unary(text, symbols).map(i64::wrapping_neg);
    }
    if take(text, "!") {
        return unary(text, symbols).map(|value| !value);
    }
    if take(text, "(") {
        let value = binary(text, symbols, 0)?;
        return if take(text, ")") { Ok(value) } else { Err("a `)` is missing".into()) };
    }
    let rest = text.trim_start();
    let word;
    (word, *text) = rest.split_at(rest.find(|next| !is_in_word(next)).unwrap_or(rest.len()));
    if is_name(word) {
        return symbols.get(word).copied().ok_or_else(|| format!("`{word}` is not defined"));
    }
    let (digits, radix) = [("0x", 16), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((word.strip_prefix(prefix)?, radix)))
        .unwrap_or((word, 10));
    i64::from_str_radix(&digits.replace('_', ""), radix)
        .map_err(|_| format!("expected a number or a name, not `{rest}`"))
}
