//! Writing any text as an MQSC string. What plain quotes cannot hold goes in an escaped string, `E'one\ntwo '`.

use openmqi_system::text::LINE_ENDS;

const ESCAPES: [(char, char); 4] = [('\\', '\\'), ('n', '\n'), ('r', '\r'), ('t', '\t')];

/// Uses plain quotes, which IBM MQ reads too, wherever they preserve the text.
pub fn quote(text: &str) -> String {
    match text {
        "" => "' '".to_owned(),
        _ if text.ends_with(' ') || text.contains(needs_escape) => escape(text),
        _ => format!("'{}'", text.replace('\'', "''")),
    }
}

pub fn escape(text: &str) -> String {
    let written = |c: char| match ESCAPES.iter().find(|escape| escape.1 == c) {
        Some((letter, _)) => format!("\\{letter}"),
        None if needs_escape(c) => c.escape_unicode().to_string(),
        None if c == '\'' => "''".to_owned(),
        None => c.to_string(),
    };
    format!("E'{}'", text.chars().map(written).collect::<String>())
}

/// Decodes what stood between the quotes of an escaped string. `None` if it has an unknown escape.
pub fn unescape(mut written: &str) -> Option<String> {
    let mut text = String::new();
    while let Some((plain, escaped)) = written.split_once('\\') {
        text.push_str(plain);
        let (character, rest) = match escaped.strip_prefix("u{") {
            Some(code) => {
                let (digits, rest) = code.split_once('}')?;
                (char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest)
            }
            None => ESCAPES.iter().find_map(|&(letter, meant)| Some((meant, escaped.strip_prefix(letter)?)))?,
        };
        text.push(character);
        written = rest;
    }
    Some(text + written)
}

fn needs_escape(c: char) -> bool {
    c.is_control() && c != '\t' || LINE_ENDS.contains(&c)
}
