//! A queue manager's keys: a file `NAME.key` for each, with a line for each version, of when it was made and its
//! 32 bytes in hexadecimal. The last line is the version that seals.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};

use zeroize::Zeroizing;

use super::{private_folder, unusable};
use crate::abi::{Failure, Reason};
use crate::admin::key_name;

/// Where the keys are while KEYDIR is blank.
const DEFAULT_FOLDER: &str = "keys";
/// A link to KEYDIR, by which a command finds the keys without opening the journal.
const LINK: &str = "keydir";
const SUFFIX: &str = ".key";

pub struct KeyVersion {
    pub made: String,
    pub secret: Zeroizing<[u8; 32]>,
}

/// Oldest first, and at least one; or why the file is of no use.
pub type KeyVersions = io::Result<Vec<KeyVersion>>;

/// Tells one state of the key files from the next.
pub type KeyStamps = BTreeMap<String, (u64, u64, i64, i64)>;

#[derive(Clone, Debug, Default)]
pub struct Keys {
    /// The queue manager's folder. One that has no files has no keys.
    home: Option<PathBuf>,
    folder: PathBuf,
}

impl Keys {
    /// The keys of the queue manager in this folder, where it last said that they are.
    pub fn of(home: &Path) -> Self {
        let folder = fs::read_link(home.join(LINK)).unwrap_or_else(|_| DEFAULT_FOLDER.into());
        Self { folder: home.join(folder), home: Some(home.to_owned()) }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Follows the queue manager's KEYDIR. An error means only that commands will not find the folder.
    pub fn follow(&mut self, setting: &str) -> io::Result<()> {
        let Some(home) = &self.home else { return Ok(()) };
        let target = if setting.is_empty() { DEFAULT_FOLDER } else { setting };
        if self.folder == home.join(target) {
            return Ok(());
        }
        self.folder = home.join(target);
        let new = home.join(LINK).with_extension("new");
        let _ = fs::remove_file(&new);
        symlink(target, &new)?;
        fs::rename(new, home.join(LINK))?;
        File::open(home)?.sync_all()
    }

    /// By the name of each key that has a file.
    pub fn stamps(&self) -> io::Result<KeyStamps> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(KeyStamps::new()),
            entries => entries?,
        };
        let stamp = |entry: fs::DirEntry| {
            let name = entry.file_name().to_str()?.strip_suffix(SUFFIX)?.to_owned();
            let file = entry.path().metadata().ok().filter(|file| file.is_file())?;
            (key_name(&name).ok()? == name).then(|| (name, (file.ino(), file.len(), file.ctime(), file.ctime_nsec())))
        };
        Ok(entries.flatten().filter_map(stamp).collect())
    }

    pub fn read(&self, name: &str) -> KeyVersions {
        parse(&Zeroizing::new(fs::read_to_string(self.file(name))?))
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}{SUFFIX}"))
    }

    /// Makes a key that must not exist yet. `name` is as [`key_name`] gives it.
    pub fn create(&self, name: &str) -> Result<(), Failure> {
        private_folder(&self.folder).map_err(|error| unusable(&self.folder, error))?;
        let lock = self.lock()?;
        if self.file(name).symlink_metadata().is_ok() {
            let cause = format!("there is a key {name} already; openmqi key rotate gives it a new version");
            return Err(Reason::OBJECT_ALREADY_EXISTS.because(cause));
        }
        self.write(name, "", &lock).map_err(|error| unusable(&self.file(name), error))
    }

    /// Adds a version to a key, and says which it is.
    pub fn rotate(&self, name: &str) -> Result<usize, Failure> {
        let path = self.file(name);
        if !path.exists() {
            let cause = format!("there is no key {name} in {}", self.folder.display());
            return Err(Reason::UNKNOWN_OBJECT_NAME.because(cause));
        }
        let lock = self.lock()?;
        let rotate = || {
            let earlier = Zeroizing::new(fs::read_to_string(&path)?);
            let count = parse(&earlier)?.len();
            self.write(name, &earlier, &lock).map(|()| count + 1)
        };
        rotate().map_err(|error| unusable(&path, error))
    }

    fn lock(&self) -> Result<File, Failure> {
        let folder = File::open(&self.folder).and_then(|folder| folder.lock().map(|()| folder));
        folder.map_err(|error| unusable(&self.folder, error))
    }

    /// The file appears whole and synced, so that nothing is ever sealed under a version that a crash could lose.
    fn write(&self, name: &str, earlier: &str, folder: &File) -> io::Result<()> {
        let mut secret = Zeroizing::new([0; 32]);
        aws_lc_rs::rand::fill(&mut *secret).map_err(|_| io::Error::other("the system gives no random numbers"))?;
        let new = self.file(name).with_extension("new");
        let _ = fs::remove_file(&new);
        let mut file = File::options().write(true).create_new(true).mode(0o600).open(&new)?;
        // The queue manager must be able to read what root makes for it.
        if let Some(home) = self.home.as_ref().filter(|_| rustix::process::geteuid().is_root()) {
            let owner = home.metadata()?.uid();
            std::os::unix::fs::fchown(&file, Some(owner), None)?;
            if self.folder.starts_with(home) {
                std::os::unix::fs::fchown(folder, Some(owner), None)?;
            }
        }
        earlier.lines().try_for_each(|line| writeln!(file, "{line}"))?;
        write!(file, "{:.0} ", jiff::Timestamp::now())?;
        secret.iter().try_for_each(|byte| write!(file, "{byte:02x}"))?;
        writeln!(file)?;
        file.sync_all()?;
        fs::rename(new, self.file(name))?;
        folder.sync_all()?;
        // The folder itself may be new.
        self.folder.parent().and_then(|parent| File::open(parent).ok()).map_or(Ok(()), |parent| parent.sync_all())
    }
}

fn parse(text: &str) -> KeyVersions {
    let version = |line: &str| {
        let (made, digits) = line.trim().split_once(' ').filter(|(_, digits)| digits.len() == 64)?;
        let mut secret = Zeroizing::new([0; 32]);
        for (byte, pair) in secret.iter_mut().zip(digits.as_bytes().chunks(2)) {
            *byte = (char::from(pair[0]).to_digit(16)? << 4 | char::from(pair[1]).to_digit(16)?) as u8;
        }
        Some(KeyVersion { made: made.to_owned(), secret })
    };
    let versions: Option<Vec<_>> = text.lines().filter(|line| !line.trim().is_empty()).map(version).collect();
    let malformed = || {
        io::Error::other(
            "it is not lines of a time and 64 hexadecimal digits; if a newer release wrote it, upgrade openmqi",
        )
    };
    versions.filter(|versions| !versions.is_empty()).ok_or_else(malformed)
}
