//! The subset of XML that a folder uses: tags, attributes, text and character references.
//!
//! Element names are looser than XML's, because a property's name may hold `$` and other currency signs.

use std::borrow::Cow;
use std::fmt::Write;

use crate::property::is_name_character;

/// What is wrong with a folder, in words that follow its name.
pub(super) type FolderError = &'static str;

pub(super) enum XmlToken<'a> {
    Start(Tag<'a>),
    End(&'a str),
    Text(Cow<'a, str>),
}

pub(super) struct Tag<'a> {
    pub name: &'a str,
    attributes: &'a str,
    /// It is written `<name/>`.
    pub is_empty: bool,
}

impl<'a> Tag<'a> {
    pub fn attribute(&self, wanted: &str) -> Option<&'a str> {
        let mut rest = self.attributes;
        std::iter::from_fn(|| take_attribute(&mut rest)).find(|(name, _)| *name == wanted).map(|(_, value)| value)
    }
}

/// Takes the next token from the front of `rest`, passing over comments and declarations.
pub(super) fn take_token<'a>(rest: &mut &'a str) -> Result<XmlToken<'a>, FolderError> {
    while let Some((open, close)) = [("<!--", "-->"), ("<?", "?>")].iter().find(|(open, _)| rest.starts_with(open)) {
        *rest = &rest[open.len()..];
        take_until(rest, close)?;
    }
    if take_prefix(rest, "<![CDATA[") {
        Ok(XmlToken::Text(take_until(rest, "]]>")?.into()))
    } else if take_prefix(rest, "</") {
        Ok(XmlToken::End(take_until(rest, ">")?.trim_ascii_end()))
    } else if take_prefix(rest, "<") {
        take_tag(rest).map(XmlToken::Start)
    } else {
        let text;
        (text, *rest) = rest.split_at(rest.find('<').ok_or(UNFINISHED)?);
        unescape(text).map(XmlToken::Text)
    }
}

const UNFINISHED: FolderError = "ends too soon";

fn take_prefix(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

fn take_until<'a>(rest: &mut &'a str, end: &str) -> Result<&'a str, FolderError> {
    let before;
    (before, *rest) = rest.split_once(end).ok_or(UNFINISHED)?;
    Ok(before)
}

pub(super) fn take_name<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let name;
    (name, *rest) = rest.split_at(rest.find(|character| !is_name_character(character)).unwrap_or(rest.len()));
    (!name.is_empty()).then_some(name)
}

fn take_tag<'a>(rest: &mut &'a str) -> Result<Tag<'a>, FolderError> {
    let name = take_name(rest).ok_or("has a tag without a name")?;
    let after_name = *rest;
    while take_attribute(rest).is_some() {}
    let attributes = &after_name[..after_name.len() - rest.len()];
    *rest = rest.trim_ascii_start();
    let is_empty = take_prefix(rest, "/");
    if take_prefix(rest, ">") { Ok(Tag { name, attributes, is_empty }) } else { Err("has a malformed tag") }
}

/// Takes nothing unless a whole attribute is there.
fn take_attribute<'a>(rest: &mut &'a str) -> Option<(&'a str, &'a str)> {
    let mut text = rest.trim_ascii_start();
    let name = take_name(&mut text)?;
    let text = text.trim_ascii_start().strip_prefix('=')?.trim_ascii_start();
    let quote = text.chars().next().filter(|quote| matches!(quote, '\'' | '"'))?;
    let value;
    (value, *rest) = text[1..].split_once(quote)?;
    Some((name, value))
}

fn unescape(text: &str) -> Result<Cow<'_, str>, FolderError> {
    let Some((first, references)) = text.split_once('&') else { return Ok(text.into()) };
    let mut plain = String::from(first);
    for piece in references.split('&') {
        let (reference, after) = piece.split_once(';').ok_or("has a bare &")?;
        plain.push(referenced_character(reference).ok_or("has an unknown character reference")?);
        plain.push_str(after);
    }
    Ok(plain.into())
}

fn referenced_character(reference: &str) -> Option<char> {
    match reference {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        _ => match reference.strip_prefix("#x") {
            Some(digits) => char::from_u32(u32::from_str_radix(digits, 16).ok()?),
            None => char::from_u32(reference.strip_prefix('#')?.parse().ok()?),
        },
    }
}

pub(super) fn push_escaped(xml: &mut String, text: &str) {
    for character in text.chars() {
        match character {
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            // A NUL would end the folder for a reader in C.
            '\0'..' ' if !matches!(character, '\t' | '\n' | '\r') => {
                let _ = write!(xml, "&#x{:X};", character as u32);
            }
            _ => xml.push(character),
        }
    }
}
