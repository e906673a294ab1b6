//! The files of the audit trail. They are numbered and never renamed, so that a reader can follow them.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, FileExt, OpenOptionsExt};
use std::path::PathBuf;

/// No line is added to a file if it would make it longer than this.
const FILE_LENGTH: u64 = 16 << 20;
/// How many files are kept.
const FILES: usize = 8;

pub struct AuditTrail {
    folder: PathBuf,
    file_length: u64,
    open: Option<NewestFile>,
}

struct NewestFile {
    number: u64,
    file: File,
    length: u64,
}

impl AuditTrail {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder, file_length: FILE_LENGTH, open: None }
    }

    /// The files' numbers, oldest first.
    pub fn numbers(&self) -> io::Result<Vec<u64>> {
        let files = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            files => files?,
        };
        let number = |file: fs::DirEntry| file.file_name().to_str()?.strip_suffix(".jsonl")?.parse().ok();
        let mut numbers: Vec<_> = files.flatten().filter_map(number).collect();
        numbers.sort_unstable();
        Ok(numbers)
    }

    pub fn file(&self, number: u64) -> PathBuf {
        self.folder.join(format!("{number:08}.jsonl"))
    }

    /// Adds whole lines. After an error, the next call starts afresh from what is on disk.
    pub fn append(&mut self, mut lines: &[u8]) -> io::Result<()> {
        let mut newest = match self.open.take() {
            Some(newest) => newest,
            None => self.open_file(self.numbers()?.last().copied().unwrap_or(1))?,
        };
        loop {
            let room = self.file_length.saturating_sub(newest.length).min(lines.len() as u64) as usize;
            let is_end = |&byte: &u8| byte == b'\n';
            // An empty file takes one line of any length.
            let first = || lines.iter().position(is_end).filter(|_| newest.length == 0);
            let fitting = lines[..room].iter().rposition(is_end).or_else(first).map_or(0, |end| end + 1);
            newest.file.write_all(&lines[..fitting])?;
            (newest.length, lines) = (newest.length + fitting as u64, &lines[fitting..]);
            if lines.is_empty() {
                self.open = Some(newest);
                return Ok(());
            }
            // The oldest goes first, which also makes room on a full disk.
            for &old in self.numbers()?.iter().rev().skip(FILES - 1) {
                fs::remove_file(self.file(old))?;
            }
            newest = self.open_file(newest.number + 1)?;
        }
    }

    fn open_file(&self, number: u64) -> io::Result<NewestFile> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)?;
        let mut file = File::options().read(true).append(true).create(true).mode(0o600).open(self.file(number))?;
        let (mut length, mut last) = (file.metadata()?.len(), [b'\n']);
        if length > 0 {
            file.read_exact_at(&mut last, length - 1)?;
        }
        // A crash or a full disk may have cut the last line short, and the next must not join it.
        if last != [b'\n'] {
            length += file.write(b"\n")? as u64;
        }
        Ok(NewestFile { number, file, length })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(trail: &AuditTrail) -> Vec<String> {
        trail.numbers().unwrap().into_iter().map(|number| fs::read_to_string(trail.file(number)).unwrap()).collect()
    }

    #[test]
    fn files_rotate_between_lines_and_the_oldest_go() {
        let folder = tempfile::tempdir().unwrap();
        let mut trail = AuditTrail { file_length: 10, ..AuditTrail::new(folder.path().join("audit")) };
        let lines: String = (100..120).map(|number| format!("{number}\n")).collect();
        trail.append(lines.as_bytes()).unwrap();
        trail.append(b"longer than any file\n").unwrap();
        assert_eq!(trail.numbers().unwrap(), Vec::from_iter(4..=11));
        assert_eq!(texts(&trail)[..2], ["106\n107\n", "108\n109\n"]);
        assert_eq!(texts(&trail)[7], "longer than any file\n");
    }

    #[test]
    fn a_line_that_was_cut_short_spoils_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let mut trail = AuditTrail::new(folder.path().to_owned());
        fs::write(trail.file(3), "whole\ncut").unwrap();
        trail.append(b"next\n").unwrap();
        assert_eq!(texts(&trail), ["whole\ncut\nnext\n"]);
    }
}
