//! Lines to commands: comments, continuations and the numbered echo.

use std::io::{self, BufRead, Write};

use super::lines::{Flaw, Lines, MAX_ESCAPED_LENGTH, Source};
use super::parameters::BLANKS;

pub struct Script<'a> {
    lines: Lines<'a>,
    echo: bool,
    /// How many commands have been started.
    count: usize,
}

impl<'a> Script<'a> {
    pub fn new(input: impl BufRead + 'a, echo: bool) -> Self {
        Script { lines: Lines::new(input), echo, count: 0 }
    }

    /// Reads no further than the command's last line.
    pub fn next_command(&mut self, output: &mut impl Write) -> io::Result<Option<Source>> {
        let mut command: Option<Source> = None;
        let mut keep_indent = true;
        while let Some(line) = self.lines.next_line()? {
            let text = line.text.trim_end_matches(BLANKS);
            let is_empty = match text.trim_start_matches(BLANKS) {
                "" => line.flaw.is_none(),
                ";" => command.is_none(),
                // A comment may be in any code page, but must not hide commands.
                _ => text.starts_with('*') && matches!(line.flaw, None | Some(Flaw::Encoding)),
            };
            self.echo(output, text, !is_empty && command.is_none())?;
            if is_empty {
                continue;
            }
            let text = if keep_indent { text } else { text.trim_start_matches(BLANKS) };
            let continued = text.strip_suffix(['+', '-']);
            append(command.get_or_insert_default(), continued.unwrap_or(text), line.flaw);
            if continued.is_none() {
                return Ok(command);
            }
            keep_indent = text.ends_with('-');
        }
        Ok(command.map(|command| Source { flaw: command.flaw.or(Some(Flaw::Unfinished)), ..command }))
    }

    fn echo(&mut self, output: &mut impl Write, line: &str, starts_command: bool) -> io::Result<()> {
        self.count += usize::from(starts_command);
        if !self.echo {
            return Ok(());
        }
        let number = if starts_command { self.count.to_string() } else { String::new() };
        writeln!(output, "{number:>6} : {line}")?;
        output.flush()
    }
}

fn append(command: &mut Source, text: &str, flaw: Option<Flaw>) {
    command.flaw = command.flaw.or(flaw);
    if command.text.len() + text.len() <= MAX_ESCAPED_LENGTH {
        command.text.push_str(text);
    } else {
        command.flaw = Some(Flaw::TooLong);
    }
}
