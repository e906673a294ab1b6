//! Splits a selector into names, keywords, literals and symbols.

use super::syntax_error;
use super::value::{Literal, decode_hex};
use openmqi_abi::Failure;

const KEYWORDS: &[&str] = &["AND", "BETWEEN", "ESCAPE", "IN", "IS", "LIKE", "NOT", "NULL", "OR"];

/// Longer symbols come before their prefixes.
const SYMBOLS: &[&str] = &["<>", "<=", ">=", "<", ">", "=", "+", "-", "*", "/", "(", ")", ","];

#[derive(Debug, PartialEq)]
pub enum SelectorToken<'a> {
    Name(&'a str),
    /// A symbol, or a keyword in capitals.
    Word(&'static str),
    Literal(Literal),
    /// A decimal integer. Only the parser knows its sign, and so whether it is in range.
    Digits(u64),
    End,
}

/// Each token with its column, counted in characters from 1. The last is [`SelectorToken::End`].
pub fn split(mut text: &str) -> Result<Vec<(usize, SelectorToken<'_>)>, Failure> {
    let mut tokens = Vec::new();
    let mut column = 1;
    while let Some(first) = text.chars().next() {
        let mut length = first.len_utf8();
        if !first.is_whitespace() {
            let token;
            (token, length) = leading_token(text, first).map_err(|cause| syntax_error(column, cause))?;
            tokens.push((column, token));
        }
        column += text[..length].chars().count();
        text = &text[length..];
    }
    tokens.push((column, SelectorToken::End));
    Ok(tokens)
}

/// A token and its length in bytes, or what is wrong.
type Scanned<'a> = Result<(SelectorToken<'a>, usize), &'static str>;

fn leading_token(text: &str, first: char) -> Scanned<'_> {
    match first {
        '\'' => string(text),
        '"' => byte_string(text),
        '0'..='9' | '.' => number(text),
        _ if is_name_part(first) => word(text),
        _ => match SYMBOLS.iter().find(|symbol| text.starts_with(**symbol)) {
            Some(symbol) => Ok((SelectorToken::Word(symbol), symbol.len())),
            None if first == '!' => Err("! is not an operator: write <> or NOT"),
            None if first == '&' || first == '|' => Err("& and | are not operators: write AND or OR"),
            None => Err("this character has no meaning outside a string"),
        },
    }
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.' | '$' | '\u{a2}'..='\u{a5}' | '\u{20a0}'..='\u{20c0}')
}

fn word(text: &str) -> Scanned<'_> {
    let word = &text[..text.find(|character| !is_name_part(character)).unwrap_or(text.len())];
    let token = match KEYWORDS.iter().find(|keyword| keyword.eq_ignore_ascii_case(word)) {
        Some(keyword) => SelectorToken::Word(keyword),
        None if word.eq_ignore_ascii_case("TRUE") => SelectorToken::Literal(Literal::Boolean(true)),
        None if word.eq_ignore_ascii_case("FALSE") => SelectorToken::Literal(Literal::Boolean(false)),
        None if word.split('.').any(str::is_empty) => return Err("a name has an empty part beside a dot"),
        None => SelectorToken::Name(word),
    };
    Ok((token, word.len()))
}

fn string(text: &str) -> Scanned<'_> {
    let mut end = 0;
    while text[end..].starts_with('\'') {
        end += text[end + 1..].find('\'').ok_or("a string has no closing quote")? + 2;
    }
    Ok((SelectorToken::Literal(Literal::Text(text[1..end - 1].replace("''", "'"))), end))
}

fn byte_string(text: &str) -> Scanned<'_> {
    let (inside, _) = text[1..].split_once('"').ok_or("a byte string has no closing quote")?;
    let digits =
        hex_digits(inside).ok_or("double quotes hold only bytes, as in \"0x2F1C\": text takes single quotes")?;
    let bytes = decode_hex(digits).ok_or("a byte string needs one or more pairs of hexadecimal digits")?;
    Ok((SelectorToken::Literal(Literal::Bytes(bytes)), inside.len() + 2))
}

fn hex_digits(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

fn number(text: &str) -> Scanned<'_> {
    let is_hex = hex_digits(text).is_some();
    let continues = |at: usize, character: char| {
        is_name_part(character) || (!is_hex && matches!(character, '+' | '-') && text[..at].ends_with(['e', 'E']))
    };
    let length = text.char_indices().find(|&(at, character)| !continues(at, character)).map_or(text.len(), |end| end.0);
    let whole = &text[..length];
    let digits = whole.strip_suffix(['l', 'L']).unwrap_or(whole);
    let token = match hex_digits(digits) {
        Some(digits) => SelectorToken::Literal(hexadecimal(digits)?),
        None if !digits.bytes().all(|byte| byte.is_ascii_digit()) => SelectorToken::Literal(approximate(whole)?),
        None if digits.starts_with('0') => {
            let bits = u64::from_str_radix(digits, 8).or(Err("a number that starts with 0 is octal, of 64 bits"))?;
            SelectorToken::Literal(Literal::Integer(bits.cast_signed()))
        }
        None => SelectorToken::Digits(digits.parse().or(Err(INTEGER_TOO_BIG))?),
    };
    Ok((token, length))
}

pub const INTEGER_TOO_BIG: &str = "an integer does not fit in 64 bits";

fn hexadecimal(digits: &str) -> Result<Literal, &'static str> {
    match (u64::from_str_radix(digits, 16).map(u64::cast_signed), decode_hex(digits)) {
        (Ok(number), Some(bytes)) => Ok(Literal::Hexadecimal(number, bytes)),
        (Ok(number), None) => Ok(Literal::Integer(number)),
        (Err(_), Some(bytes)) => Ok(Literal::Bytes(bytes)),
        (Err(_), None) => Err("0x must be followed by a number of 64 bits or by pairs of hexadecimal digits"),
    }
}

fn approximate(text: &str) -> Result<Literal, &'static str> {
    match text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text).parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(Literal::Float(number)),
        Ok(_) => Err("a number is too big for a double"),
        Err(_) => Err("a number is malformed"),
    }
}
