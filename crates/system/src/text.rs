//! Files and streams that users write, as UTF-8 and within a limit. This is the only place that looks at their encoding.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};
use zeroize::Zeroizing;

pub const BYTE_ORDER_MARK: &str = "\u{FEFF}";
/// NEL, which is what the line end of an EBCDIC file converts to.
pub const NEXT_LINE: &str = "\u{85}";
/// Every character that ends a line of a script or a key file.
pub const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// UTF-8 never has this byte, so whoever validates the text finds the fault in its place.
const MALFORMED: u8 = 0xFF;

/// The input without its byte order mark, and converted if that mark is UTF-16's. Other input passes unchanged, and
/// is read no further than the caller reads.
pub fn as_utf8<'a>(mut input: impl BufRead + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    let start = input.fill_buf()?;
    // A terminal could be read again after its end of file.
    if start.is_empty() {
        return Ok(Box::new(io::empty()));
    }
    let (encoding, mark) = Encoding::for_bom(start).unwrap_or((UTF_8, 0));
    input.consume(mark);
    if encoding == UTF_8 {
        return Ok(Box::new(input));
    }
    let decoder = Some(encoding.new_decoder_without_bom_handling());
    Ok(Box::new(BufReader::new(Converted { input, decoder, unread: Cursor::default() })))
}

struct Converted<R> {
    input: R,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    unread: Cursor<Vec<u8>>,
}

impl<R: BufRead> Read for Converted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.fill_buf()?.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let (source, mut text) = (self.input.fill_buf()?, vec![0; 8192]);
            let is_last = source.is_empty();
            let (result, read, written) = decoder.decode_to_utf8_without_replacement(source, &mut text, is_last);
            self.input.consume(read);
            text.truncate(written);
            text.extend(matches!(result, DecoderResult::Malformed(..)).then_some(MALFORMED));
            self.unread = Cursor::new(text);
            self.decoder.take_if(|_| is_last);
        }
        self.unread.read(buffer)
    }
}

/// A whole file, as [`as_utf8`] gives it. One that is longer than `limit` bytes is refused.
pub fn read_file(path: &Path, limit: usize) -> io::Result<Zeroizing<Vec<u8>>> {
    let too_long = || io::Error::other(format!("it is longer than {limit} bytes"));
    let file = File::open(path)?;
    // A pipe or a device has no length, so the limit is checked again after reading.
    let length = file.metadata()?.len();
    if length > limit as u64 {
        return Err(too_long());
    }
    let mut bytes = Zeroizing::new(Vec::with_capacity(length as usize + 1));
    as_utf8(BufReader::new(file))?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_long()) } else { Ok(bytes) }
}

/// The lines that are not blank, each ended by LF, and without the blanks around it or the byte order mark that
/// joining files leaves. So a key is the same whichever editor saved it.
pub fn tidy_lines(text: &str) -> Zeroizing<String> {
    let lines = text.split(LINE_ENDS).map(|line| line.trim_start_matches(BYTE_ORDER_MARK).trim());
    let mut tidy = Zeroizing::new(String::with_capacity(text.len() + 1));
    tidy.extend(lines.filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]));
    tidy
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    }

    #[test]
    fn only_a_byte_order_mark_changes_the_bytes() {
        let long = "é𝄞\n".repeat(9000);
        for (given, expected) in [
            (b"a\xE9\0".to_vec(), b"a\xE9\0".to_vec()),
            ("\u{FEFF}é".into(), "é".into()),
            (utf16(&format!("\u{FEFF}{long}")), long.into()),
            (b"\xFF\xFEa\0\x00\xD8b\0c".to_vec(), b"a\xFFb\xFF".to_vec()),
        ] {
            let mut bytes = Vec::new();
            as_utf8(BufReader::with_capacity(7, &given[..])).unwrap().read_to_end(&mut bytes).unwrap();
            assert_eq!(bytes, expected);
        }
    }

    #[test]
    fn a_file_without_end_is_refused_at_the_limit() {
        assert_eq!(read_file(Path::new("/dev/zero"), 99).unwrap_err().to_string(), "it is longer than 99 bytes");
    }

    #[test]
    fn tidy_lines_do_not_depend_on_the_editor() {
        for saved in ["a b\nc", "a b\r\nc\r\n", "a b\u{85}c\u{85}", "\n  a b \t\r\u{FEFF}c\u{A0}\n\n"] {
            assert_eq!(*tidy_lines(saved), "a b\nc\n");
        }
    }
}
