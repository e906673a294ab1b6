//! Files and streams that users write, as UTF-8 and within a limit. This is the only place that looks at their encoding.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Decoder, DecoderResult, UTF_8};
use zeroize::Zeroizing;

pub const BYTE_ORDER_MARK: &str = "\u{FEFF}";
/// NEL, which is what the line end of an EBCDIC file converts to.
pub const NEXT_LINE: &str = "\u{85}";
/// Every character that ends a line of a script or a key file.
pub const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// Stands for malformed UTF-16. UTF-8 never has this byte, so whoever validates the text finds the fault in its place.
const MALFORMED: &[u8] = &[0xFF];
/// The decoder reports a malformed sequence at most this many bytes after its start.
const LONGEST_LOOK_BACK: usize = 6;
/// The most input that is decoded at a time.
const CHUNK_BYTES: usize = 64 << 10;

/// A stream as UTF-8, without its byte order mark. `encoding_rs` chooses between UTF-8 and UTF-16 by that mark.
///
/// Malformed input stays malformed, for the caller to accept or refuse. A read takes no more input than it has room
/// for, so reading byte by byte leaves the rest of the input unread.
pub fn as_utf8(input: impl BufRead) -> impl Read {
    let (source, text) = Default::default();
    Utf8Reader { input, decoder: Some(UTF_8.new_decoder()), source, text, unread: 0..0 }
}

struct Utf8Reader<R> {
    input: R,
    /// This is `None` once the input has ended, since a terminal could be read again after its end of file.
    decoder: Option<Decoder>,
    /// The latest chunk of input, after the last few bytes of the chunks before it.
    source: Zeroizing<Vec<u8>>,
    text: Zeroizing<Vec<u8>>,
    /// The part of `text` that the caller has not read.
    unread: Range<usize>,
}

impl<R: BufRead> Utf8Reader<R> {
    fn decode_chunk(&mut self, most: usize) -> io::Result<()> {
        let Self { input, decoder: Some(decoder), source, text, .. } = self else { return Ok(()) };
        let available = input.fill_buf()?;
        let (length, mut at) = (available.len().min(most), source.len().min(LONGEST_LOOK_BACK));
        let forgotten = source.len() - at;
        source.drain(..forgotten);
        source.extend_from_slice(&available[..length]);
        input.consume(length);

        let room = decoder.max_utf8_buffer_length(length + LONGEST_LOOK_BACK).expect("a chunk is short");
        if text.len() < room {
            *text = Zeroizing::new(vec![0; room]);
        }
        let (mut end, is_last) = (0, length == 0);
        loop {
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(&source[at..], &mut text[end..], is_last);
            (at, end) = (at + read, end + written);
            let DecoderResult::Malformed(count, after) = result else { break };
            let malformed = &source[at - usize::from(count + after)..][..count.into()];
            let kept = if decoder.encoding() == UTF_8 { malformed } else { MALFORMED };
            text[end..][..kept.len()].copy_from_slice(kept);
            end += kept.len();
        }
        self.decoder.take_if(|_| is_last);
        self.unread = 0..end;
        Ok(())
    }
}

impl<R: BufRead> Read for Utf8Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() && self.decoder.is_some() && !buffer.is_empty() {
            self.decode_chunk(buffer.len().min(CHUNK_BYTES))?;
        }
        let count = (&self.text[self.unread.clone()]).read(buffer)?;
        self.unread.start += count;
        Ok(count)
    }
}

/// A whole file's text without its byte order mark, and whether any of it was malformed and so has been replaced.
pub fn decode(bytes: &[u8]) -> (Zeroizing<String>, bool) {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    (Zeroizing::new(text.into_owned()), is_malformed)
}

/// A whole file's bytes. One that is longer than `limit` bytes is refused.
pub fn read_file(path: &Path, limit: usize) -> io::Result<Zeroizing<Vec<u8>>> {
    let too_long = || io::Error::other(format!("it is longer than {limit} bytes"));
    let file = File::open(path)?;
    // A pipe or a device has no length, so the limit is checked again after reading.
    let length = file.metadata()?.len();
    if length > limit as u64 {
        return Err(too_long());
    }
    let mut bytes = Zeroizing::new(Vec::with_capacity(length as usize + 1));
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_long()) } else { Ok(bytes) }
}

/// The lines that are not blank, each ended by LF, and without surrounding blanks or the byte order mark that
/// concatenating files leaves. This makes a key the same whichever editor saved it.
pub fn tidy_lines(text: &str) -> Zeroizing<String> {
    let lines = text.split(LINE_ENDS).map(|line| line.trim_start_matches(BYTE_ORDER_MARK).trim());
    let mut tidy = Zeroizing::new(String::with_capacity(text.len() + 1));
    tidy.extend(lines.filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]));
    tidy
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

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
            as_utf8(BufReader::with_capacity(7, &given[..])).read_to_end(&mut bytes).unwrap();
            assert_eq!(bytes, expected);
        }
    }

    #[test]
    fn the_text_does_not_depend_on_how_the_input_is_split() {
        let alphabet = [b'a', 0x80, 0xBB, 0xBF, 0xD8, 0xEF, 0xF0, 0xFE, 0xFF];
        let word = |number: usize, length| (0..length).map(move |place| alphabet[number / 9_usize.pow(place) % 9]);
        for given in (0..=4).flat_map(|length| (0..9_usize.pow(length)).map(move |it| Vec::from_iter(word(it, length))))
        {
            let [whole, by_ones, by_twos] = [8, 1, 2].map(|capacity| {
                let mut bytes = Vec::new();
                as_utf8(BufReader::with_capacity(capacity, &given[..])).read_to_end(&mut bytes).unwrap();
                bytes
            });
            assert!(by_ones == whole && by_twos == whole, "{given:X?}");
            if !matches!(given[..], [0xFE, 0xFF, ..] | [0xFF, 0xFE, ..]) {
                assert_eq!(whole, given.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(&given));
            }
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
