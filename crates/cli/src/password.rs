//! Reading a password from a terminal, or from the first line of standard input.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rustix::termios::{self, LocalModes, OptionalActions};

use super::Exit;
use openmqi_system::text::{self, NEXT_LINE};

/// Four times MQ_CSP_PASSWORD_LENGTH, so that so many characters of any script fit.
const MAX_PASSWORD: usize = 1024;

/// The next line of standard input, asked for without an echo at a terminal.
pub fn read_password() -> Result<String, Exit> {
    let input = io::stdin();
    let before = input.is_terminal().then(|| termios::tcgetattr(&input).ok()).flatten();
    if let Some(mut quiet) = before.clone() {
        quiet.local_modes = (quiet.local_modes - LocalModes::ECHO) | LocalModes::ECHONL;
        let _ = termios::tcsetattr(&input, OptionalActions::Now, &quiet);
        let _ = write!(io::stderr(), "Enter password: ");
    }
    let read = first_line(input.lock());
    before.map(|before| termios::tcsetattr(&input, OptionalActions::Now, &before));
    read.map_err(|error| Exit::failed(format!("cannot read the password: {error}")))
}

/// Leaves what follows the line unread.
fn first_line(mut input: impl BufRead) -> io::Result<String> {
    let mut line = Vec::new();
    #[expect(clippy::unbuffered_bytes, reason = "a buffer would take what follows the line")]
    for byte in text::as_utf8(&mut input).bytes().take(MAX_PASSWORD + NEXT_LINE.len()) {
        line.push(byte?);
        if ["\n", "\r", NEXT_LINE].iter().any(|end| line.ends_with(end.as_bytes())) {
            break;
        }
    }
    if line.ends_with(b"\r") && input.fill_buf()?.starts_with(b"\n") {
        input.consume(1);
    }
    let password = ["\n", "\r", NEXT_LINE].iter().find_map(|end| line.strip_suffix(end.as_bytes())).unwrap_or(&line);
    if password.len() > MAX_PASSWORD {
        return Err(io::Error::other(format!("it is longer than {MAX_PASSWORD} bytes")));
    }
    let password = str::from_utf8(password).ok().filter(|password| !password.contains('\0'));
    password.map(str::to_owned).ok_or_else(|| io::Error::other("it is not UTF-8, or UTF-16 with a byte order mark"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_the_same_however_it_was_saved() {
        for saved in ["sésame \nrest", "\u{FEFF}sésame \r\nrest", "sésame \rrest", "sésame \u{85}rest"] {
            let mut input = saved.as_bytes();
            assert_eq!((&*first_line(&mut input).unwrap(), input), ("sésame ", &b"rest"[..]));
        }
        let utf16: Vec<_> = "\u{FEFF}sésame\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(first_line(&utf16[..]).unwrap(), "sésame");
        assert!(first_line(&b"a\0b\0\n\0"[..]).is_err());
    }

    #[test]
    fn a_password_has_a_limit() {
        let longest = "x".repeat(MAX_PASSWORD);
        assert_eq!(first_line(format!("{longest}\u{85}").as_bytes()).unwrap(), longest);
        assert!(first_line(format!("{longest}x\n").as_bytes()).is_err());
        assert!(first_line(io::BufReader::new(io::repeat(b'x'))).unwrap_err().to_string().contains("1024"));
    }
}
