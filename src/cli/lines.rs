//! Input that holds a message a line, as text or as JSON.

use std::io::{self, BufRead, BufReader, Read};

use serde_json::Value;

use crate::message::MAX_LENGTH;

/// Room for the longest message with every byte escaped.
const MAX_LINE: u64 = 7 * MAX_LENGTH as u64;
const BUFFER: usize = 64 << 10;
/// What `sub --json` adds to a message. It only repeats a property.
pub const TOPIC_KEY: &str = "topic";

pub struct Lines {
    input: BufReader<Box<dyn Read>>,
    /// Of the line that was read last.
    pub number: u64,
}

impl Lines {
    pub fn new(input: Box<dyn Read>) -> Self {
        Self { input: BufReader::with_capacity(BUFFER, input), number: 0 }
    }

    /// Without its LF or CR LF, or a byte order mark.
    pub fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        self.number += 1;
        if self.input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        Ok(Some(text.strip_suffix(b"\r\n").or_else(|| text.strip_suffix(b"\n")).unwrap_or(text).to_vec()))
    }

    /// Whether the next line can be read without waiting.
    pub fn has_line(&self) -> bool {
        self.input.buffer().contains(&b'\n')
    }
}

/// What [`Message::from_json`](crate::message::Message::from_json) takes.
pub fn parse_json(line: &[u8]) -> Result<Value, String> {
    let mut value: Value =
        serde_json::from_slice(line).map_err(|error| format!("it is not JSON, from column {}", error.column()))?;
    value.as_object_mut().map(|fields| fields.remove(TOPIC_KEY));
    Ok(value)
}
