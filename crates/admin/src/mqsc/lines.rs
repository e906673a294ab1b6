//! Splits bytes into lines of text, whichever line ending an editor or a mainframe used.

use std::io::{self, BufRead, BufReader, Read};

use openmqi_abi::MQ_COMMAND_MQSC_LENGTH;
use openmqi_system::text::{self, BYTE_ORDER_MARK, LINE_ENDS};

/// The longest command, as in IBM MQ.
pub const MAX_LENGTH: usize = MQ_COMMAND_MQSC_LENGTH as usize;
/// The longest command that has an escaped string, and the longest line. Any object fits in it.
pub const MAX_ESCAPED_LENGTH: usize = 1 << 20;
/// The length of two 80-column records. A script that is a single comment longer than this, with no line end, is taken
/// to have lost its line ends.
const LONGEST_LONE_COMMENT: usize = 160;

/// Why a command cannot be trusted to say what its author meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputFault {
    TooLong,
    Encoding,
    NulByte,
    /// The whole script is one comment, which seems to have swallowed other lines.
    NoLineEnds,
    /// The input ended after a continuation mark.
    Unfinished,
}

/// A line without its ending, or a command with its lines joined.
#[derive(Default)]
pub struct SourceText {
    pub text: String,
    pub fault: Option<InputFault>,
}

pub struct ScriptLines<'a> {
    bytes: io::Bytes<BufReader<Box<dyn Read + 'a>>>,
    /// The character that ended the previous line.
    last_end: Option<char>,
}

impl<'a> ScriptLines<'a> {
    pub fn new(input: impl BufRead + 'a) -> Self {
        let text: Box<dyn Read> = Box::new(text::as_utf8(input));
        ScriptLines { bytes: BufReader::new(text).bytes(), last_end: None }
    }

    pub fn next_line(&mut self) -> io::Result<Option<SourceText>> {
        let mut line = Vec::new();
        while let Some(byte) = self.bytes.next().transpose()? {
            line.push(byte);
            if let Some(end) = ending_of(&line) {
                line.truncate(line.len() - end.len_utf8());
                if self.last_end.replace(end) != Some('\r') || end != '\n' || !line.is_empty() {
                    return Ok(Some(decode(&line)));
                }
            } else if line.len() > MAX_ESCAPED_LENGTH {
                return Err(io::Error::other(format!("a line is longer than {MAX_ESCAPED_LENGTH} bytes")));
            }
        }
        let mut last = decode(&line);
        let is_odd = last.fault == Some(InputFault::Encoding)
            || last.text.len() > LONGEST_LONE_COMMENT
            || last.text.contains(|c: char| c.is_control() && c != '\t');
        if self.last_end.is_none() && last.text.starts_with('*') && is_odd {
            last.fault = Some(InputFault::NoLineEnds);
        }
        Ok((!line.is_empty()).then_some(last))
    }
}

fn ending_of(line: &[u8]) -> Option<char> {
    if line.last().is_some_and(|last| (b' '..=b'~').contains(last)) {
        return None;
    }
    LINE_ENDS.into_iter().find(|end| line.ends_with(end.encode_utf8(&mut [0; 4]).as_bytes()))
}

fn decode(line: &[u8]) -> SourceText {
    let fault = if line.contains(&0) {
        Some(InputFault::NulByte)
    } else {
        str::from_utf8(line).is_err().then_some(InputFault::Encoding)
    };
    // Concatenated files have byte-order marks on later lines too, and DOS ends a file with Ctrl-Z.
    let text = String::from_utf8_lossy(line).trim_start_matches(BYTE_ORDER_MARK).trim_end_matches('\u{1A}').to_owned();
    SourceText { text, fault }
}
