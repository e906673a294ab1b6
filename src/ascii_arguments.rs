//! ASCII that an EBCDIC program passes on from `argv`, its environment or a file.
//!
//! A string is in the page that the program declares. It is read as ASCII only where that is certain: its bytes are not
//! text in that page, or the process was given those very bytes.

use std::borrow::Cow;
use std::os::unix::ffi::OsStrExt;

use openmqi_abi::Failure;
use openmqi_client::{code_pages, log};
use openmqi_model::{CodePage, Unconvertible};

/// EBCDIC's blank, and ASCII's `@`, which no name has.
const EBCDIC_BLANK: u8 = 0x40;

/// Reads a string of a program whose own text is in `page`.
pub(super) fn decode(bytes: &[u8], page: CodePage) -> Result<Cow<'_, str>, Unconvertible> {
    let declared = page.decode(bytes);
    match host_reading(bytes, page) {
        Some(host) if !declared.as_deref().is_ok_and(is_text) || was_given_to_process(bytes) => Ok(host.into()),
        _ => declared,
    }
}

/// Logs a hint if bytes that were read as `text` in EBCDIC could have been meant as ASCII. Never give it a password.
pub(super) fn log_other_reading(what: &str, bytes: &[u8], text: &str, page: CodePage) {
    let is_punctuation = || text.chars().all(|it| it == ' ' || it.is_ascii_punctuation());
    if let Some(host) = host_reading(bytes, page).filter(|&host| host != text && !is_punctuation()) {
        log::note(format_args!(
            "{what} is '{text}' in the program's CCSID {}; if its bytes are ASCII for '{host}', convert them or \
             give an MQCHARV the VSCCSID 1208",
            page.ccsid()
        ));
    }
}

/// Converts a name to ASCII in place, whichever code page it and its padding were in.
pub(super) fn name_to_ascii(name: &mut [u8], page: CodePage) {
    let text = without_padding(name);
    if !is_name(text) || is_also_ebcdic_name(text, page) {
        page.field_to_ascii(text);
    }
}

/// Converts MQCONN's name to ASCII in place, and gives the program's code page if the name was in EBCDIC. MQCONN has no
/// StrucId to show which it is.
pub(super) fn queue_manager_name_to_ascii(name: &mut [u8]) -> Result<Option<CodePage>, Failure> {
    let page = if !name.is_ascii() || name.last() == Some(&EBCDIC_BLANK) {
        Some(code_pages::ebcdic()?)
    } else {
        // The lower-case letters of the Katakana code pages have the same bytes as ASCII letters.
        code_pages::declared_ebcdic()?.filter(|&page| !name.is_empty() && is_also_ebcdic_name(name, page))
    };
    Ok(page.inspect(|&page| name_to_ascii(name, page)))
}

/// The name in a field, whose padding becomes ASCII blanks.
fn without_padding(field: &mut [u8]) -> &mut [u8] {
    let end = field.iter().position(|&byte| byte == 0).unwrap_or(field.len());
    let length = field[..end].iter().rposition(|byte| ![b' ', EBCDIC_BLANK].contains(byte)).map_or(0, |last| last + 1);
    field[length..end].fill(b' ');
    &mut field[..length]
}

fn is_name(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"._/%*- ".contains(byte))
}

fn is_also_ebcdic_name(bytes: &[u8], page: CodePage) -> bool {
    page.decode(bytes).is_ok_and(|name| is_name(name.as_bytes())) && !was_given_to_process(bytes)
}

fn is_text(text: &str) -> bool {
    text.chars().all(|it| !it.is_control() || matches!(it, '\t' | '\n' | '\r'))
}

/// What an EBCDIC program's bytes would say if they came from the system, whose text is ASCII or UTF-8.
fn host_reading(bytes: &[u8], page: CodePage) -> Option<&str> {
    page.is_ebcdic().then(|| str::from_utf8(bytes).ok()).flatten().filter(|text| !text.chars().any(char::is_control))
}

fn was_given_to_process(bytes: &[u8]) -> bool {
    // A single byte is not looked for in the environment, where a value such as `N` is common and is also EBCDIC's `+`.
    std::env::args_os().skip(1).any(|argument| is_in_argument(bytes, argument.as_bytes()))
        || bytes.len() > 1 && std::env::vars_os().any(|(_, value)| is_in_value(bytes, value.as_bytes()))
}

/// Whether the bytes are the whole argument, an option's value as in `-tnews` and `--topic=news`, or an item of a list.
fn is_in_argument(bytes: &[u8], argument: &[u8]) -> bool {
    let values = argument.splitn(2, |&byte| byte == b'=').chain(argument.get(2..).filter(|_| argument[0] == b'-'));
    argument == bytes || bytes.len() > 1 && values.into_iter().any(|value| is_in_value(bytes, value))
}

fn is_in_value(bytes: &[u8], value: &[u8]) -> bool {
    value == bytes || value.split(|byte| b", ".contains(byte)).any(|item| item == bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use openmqi_abi::MQENC_NATIVE;

    fn page(ccsid: i32) -> CodePage {
        CodePage::find(ccsid, MQENC_NATIVE).unwrap()
    }

    #[test]
    fn a_name_is_ascii_only_if_it_is_no_name_in_ebcdic() {
        for (ccsid, given, expected) in [
            (1047, b"\xD8\xF1\x40\x40", b"Q1  "),
            (1047, b"Q1\x40\x40", b"Q1  "),
            (1047, b"Q1\0\xD8", b"Q1\0\xD8"),
            (1047, b"\x40\x40\x40\x40", b"    "),
            (1047, b"\x5C\0\0\0", b"*\0\0\0"),
            (1047, b"deal", b"deal"),
            (930, b"efbt", b"deal"),
            (930, b"ef.t", b"ef.t"),
        ] {
            let mut name = *given;
            name_to_ascii(&mut name, page(ccsid));
            assert_eq!(&name, expected);
        }
    }

    #[test]
    fn a_string_is_ascii_only_if_it_is_no_text_in_its_page() {
        for (ccsid, given, expected) in [
            (1047, "DaQ", "à/é"),
            (930, "efbtawxfv", "deal/open"),
            (1047, "{", "#"),
            (1047, "Q%Q", "é\né"),
            (1047, "deal/open", "deal/open"),
            (1047, "é 1", "é 1"),
            (930, "deal/open", "deal/open"),
        ] {
            assert_eq!(decode(given.as_bytes(), page(ccsid)).unwrap(), expected);
        }
    }

    #[test]
    fn only_a_whole_value_counts_as_an_argument() {
        for (bytes, argument, expected) in [
            ("a", "a", true),
            ("news", "--topic=news", true),
            ("news", "-tnews", true),
            ("news", "sport,news", true),
            ("news", "newsletter", false),
            ("a", "-ta", false),
            ("a", "", false),
        ] {
            assert_eq!(is_in_argument(bytes.as_bytes(), argument.as_bytes()), expected, "{bytes} in {argument}");
        }
    }
}
