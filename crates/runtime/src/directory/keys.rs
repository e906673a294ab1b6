//! A queue manager's keys: a file `NAME.key` for each, with a line for each version, of when it was made and its
//! 32 bytes in hexadecimal. The last line is the version that seals.
//!
//! Nothing here ever drops a version: a key that is written over keeps all that it had.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use borsh::{BorshDeserialize, BorshSerialize};
use zeroize::{Zeroize, Zeroizing};

use super::cannot_use;
use super::key_folders::KeyFolders;
use openmqi_abi::{Failure, Reason};
use openmqi_admin::key_name;

const SUFFIX: &str = ".key";

#[derive(Clone, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct KeyVersion {
    pub made: String,
    pub secret: [u8; 32],
}

impl Drop for KeyVersion {
    fn drop(&mut self) {
        self.secret.zeroize();
    }
}

/// The versions of each key, oldest first, by its name.
pub type KeySet = BTreeMap<String, Vec<KeyVersion>>;

/// The inode, length and change time of each key's files, which show when one has changed.
pub type KeyStamps = BTreeMap<String, Vec<(u64, u64, i64, i64)>>;

/// What a copy of a queue manager gets of its keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyCopy {
    /// The keys are copied into its own folder, so that they go wherever a backup goes.
    Carried,
    /// The keys are copied to where it keeps new ones.
    Installed,
    /// It only records where the original's keys are.
    Referred,
    Omitted,
}

/// A queue manager that has no files has no keys.
#[derive(Clone, Debug, Default)]
pub struct Keys(Option<KeyFolders>);

impl Keys {
    /// The keys of the queue manager in this folder, where it last said that they are.
    pub fn of(home: &Path) -> Self {
        Self(Some(KeyFolders::of(home)))
    }

    /// The value of KEYDIR.
    pub fn setting(&self) -> &str {
        self.0.as_ref().map_or("", KeyFolders::setting)
    }

    /// Follows the queue manager's KEYDIR. An error means only that commands will not find the folder.
    pub fn follow(&mut self, setting: &str) -> io::Result<()> {
        self.0.as_mut().map_or(Ok(()), |folders| folders.follow(setting))
    }

    /// Where keys are looked for, in words.
    pub fn places(&self) -> String {
        let folders = self.searched().unwrap_or_default();
        Vec::from_iter(folders.iter().map(|folder| folder.display().to_string())).join(" or ")
    }

    /// Whether it has been given a folder for keys, whether or not they are there.
    pub fn has_folder(&self) -> bool {
        !self.setting().is_empty() || self.searched().is_ok_and(|folders| folders.len() > 1)
    }

    /// Gives an entry for each key that has a file.
    pub fn stamps(&self) -> io::Result<KeyStamps> {
        stamps_in(&self.searched()?)
    }

    /// Gives the key's versions, oldest first. There is at least one, unless it fails.
    pub fn read(&self, name: &str) -> io::Result<Vec<KeyVersion>> {
        read_in(&self.searched()?, name)
    }

    /// The file that holds the key, or else the first that could.
    pub fn file(&self, name: &str) -> PathBuf {
        let files = Vec::from_iter(self.searched().unwrap_or_default().iter().map(|folder| file_in(folder, name)));
        files.iter().find(|file| file.exists()).or(files.first()).cloned().unwrap_or_default()
    }

    /// Makes a key that must not exist yet. `name` is as [`key_name`] gives it.
    pub fn create(&self, name: &str) -> Result<(), Failure> {
        let _lock = self.lock().map_err(failed)?;
        if self.file(name).symlink_metadata().is_ok() {
            let cause = format!("there is a key {name} already; openmqi key rotate gives it a new version");
            return Err(Reason::OBJECT_ALREADY_EXISTS.because(cause));
        }
        new_version().and_then(|version| self.write(name, &[version])).map_err(failed)
    }

    /// Adds a version to a key, and says which it is.
    pub fn rotate(&self, name: &str) -> Result<usize, Failure> {
        let _lock = self.lock().map_err(failed)?;
        let path = self.file(name);
        if !path.exists() {
            return Err(Reason::UNKNOWN_OBJECT_NAME.because(format!("there is no key {name} in {}", self.places())));
        }
        let mut versions = self.read(name).map_err(|error| cannot_use(&path, error))?;
        versions.push(new_version().map_err(failed)?);
        self.write(name, &versions).map(|()| versions.len()).map_err(failed)
    }

    /// Imports the key that a file `NAME.key` holds, and gives its name.
    pub fn import(&self, file: &Path) -> Result<String, Failure> {
        let misnamed = || cannot_use(file, io::Error::other(format!("a key's file is named NAME{SUFFIX}")));
        let name = key_name(file.file_name().and_then(|it| it.to_str()?.strip_suffix(SUFFIX)).ok_or_else(misnamed)?)?;
        let versions = read_file(file).map_err(|error| cannot_use(file, error))?;
        self.add(&KeySet::from([(name.clone(), versions)])).map(|()| name).map_err(failed)
    }

    /// Stores the versions that it lacks. If it lacks none, it writes nothing.
    pub fn add(&self, keys: &KeySet) -> io::Result<()> {
        let _lock = self.lock()?;
        for (name, versions) in keys {
            let is_well_formed = |version: &KeyVersion| version.made.split_whitespace().eq([version.made.as_str()]);
            if key_name(name).ok().as_ref() != Some(name) || !versions.iter().all(is_well_formed) {
                return Err(io::Error::other(format!("the key {name:?} is malformed")));
            }
            let own = or_empty(self.read(name)).map_err(|error| with_path(&self.file(name), error))?;
            if !versions.iter().all(|version| own.contains(version)) {
                self.write(name, &merged(own, versions.clone()))?;
            }
        }
        Ok(())
    }

    /// The names of the keys that a copy could take.
    pub fn names_to_copy(&self) -> Result<Vec<String>, Failure> {
        Ok(self.copied_folders().and_then(|folders| stamps_in(&folders)).map_err(failed)?.into_keys().collect())
    }

    /// Gives the queue manager in the folder `to`, which has the same KEYDIR, its part of these keys.
    pub(super) fn copy_to(&self, to: &Path, how: KeyCopy) -> Result<(), Failure> {
        let copy = || {
            let (own, folders, mut copy) = (self.folders()?, self.copied_folders()?, KeyFolders::of(to));
            copy.label.clone_from(&own.label);
            match how {
                KeyCopy::Carried => read_all(&folders)?.iter().try_for_each(|(name, versions)| {
                    copy.make_folder(&copy.inner())?;
                    write_in(&copy, &copy.inner(), name, versions)
                }),
                KeyCopy::Installed => Self(Some(copy)).add(&read_all(&folders)?),
                KeyCopy::Referred => {
                    let mut listed = own.listed()?;
                    listed.extend((!stamps_in(&[own.inner()])?.is_empty()).then(|| own.inner()));
                    if listed.is_empty() { Ok(()) } else { copy.set_listed(&listed) }
                }
                KeyCopy::Omitted => Ok(()),
            }
        };
        copy().map_err(failed)
    }

    /// Copies the keys out of the queue manager's folder before that is deleted, since a backup may need them. It gives
    /// the folders that then hold its keys.
    pub fn keep_outside(&self) -> Result<Vec<PathBuf>, Failure> {
        let keep = || {
            let (own, mut folders) = (self.folders()?, self.copied_folders()?);
            let home = own.home().canonicalize()?;
            folders.extend(own.listed()?);
            folders.retain(|folder| !stamps_in(std::slice::from_ref(folder)).is_ok_and(|keys| keys.is_empty()));
            let is_inside = |folder: &PathBuf| folder.canonicalize().is_ok_and(|folder| folder.starts_with(&home));
            let (inside, mut outside): (Vec<_>, Vec<_>) = folders.into_iter().partition(is_inside);
            if !inside.is_empty() {
                let kept = own.without_setting().make_own()?;
                for name in stamps_in(&inside)?.keys() {
                    let versions = read_in(&[&inside[..], std::slice::from_ref(&kept)].concat(), name);
                    write_in(own, &kept, name, &versions.map_err(|error| with_path(&self.file(name), error))?)?;
                }
                outside.push(kept);
            }
            outside.sort();
            outside.dedup();
            Ok(outside)
        };
        keep().map_err(failed)
    }

    fn folders(&self) -> io::Result<&KeyFolders> {
        self.0.as_ref().ok_or_else(|| io::Error::other("a queue manager in memory has no keys"))
    }

    fn searched(&self) -> io::Result<Vec<PathBuf>> {
        self.0.as_ref().map_or(Ok(Vec::new()), KeyFolders::searched)
    }

    /// A backup carries its keys in the inner folder, whatever KEYDIR says.
    fn copied_folders(&self) -> io::Result<Vec<PathBuf>> {
        let mut folders = self.searched()?;
        folders.push(self.folders()?.inner());
        folders.dedup();
        Ok(folders)
    }

    fn lock(&self) -> io::Result<File> {
        let home = self.folders()?.home();
        File::open(home).and_then(|folder| folder.lock().map(|()| folder)).map_err(|error| with_path(home, error))
    }

    /// The caller must hold the lock.
    fn write(&self, name: &str, versions: &[KeyVersion]) -> io::Result<()> {
        let folders = self.folders()?;
        let own = folders.make_own()?;
        if !folders.setting().is_empty() {
            return write_in(folders, &own, name, versions);
        }
        // Any others belong to the data directory that this one was moved or copied from, and are only read.
        let others = folders.listed()?.into_iter().filter(|folder| *folder != own);
        let (present, absent): (Vec<_>, Vec<_>) = others.partition(|folder| folder.exists());
        read_all(&present)?.iter().try_for_each(|(name, versions)| write_in(folders, &own, name, versions))?;
        folders.set_listed(&[vec![own.clone()], absent].concat())?;
        write_in(folders, &own, name, versions)?;
        // Every version of it is outside the data directory now.
        let _ = fs::remove_file(file_in(&folders.inner(), name));
        Ok(())
    }
}

fn file_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{SUFFIX}"))
}

fn stamps_in(folders: &[PathBuf]) -> io::Result<KeyStamps> {
    let stamp = |entry: fs::DirEntry| {
        let name = entry.file_name().to_str()?.strip_suffix(SUFFIX)?.to_owned();
        let file = entry.path().metadata().ok().filter(|file| file.is_file())?;
        (key_name(&name).ok()? == name).then(|| (name, (file.ino(), file.len(), file.ctime(), file.ctime_nsec())))
    };
    let mut stamps = KeyStamps::new();
    for folder in folders {
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            entries => entries?,
        };
        entries.flatten().filter_map(stamp).for_each(|(name, stamp)| stamps.entry(name).or_default().push(stamp));
    }
    Ok(stamps)
}

fn read_all(folders: &[PathBuf]) -> io::Result<KeySet> {
    let read = |name: String| match read_in(folders, &name) {
        Ok(versions) => Ok((name, versions)),
        Err(error) => Err(io::Error::new(error.kind(), format!("the key {name} cannot be used: {error}"))),
    };
    stamps_in(folders)?.into_keys().map(read).collect()
}

fn read_in(folders: &[PathBuf], name: &str) -> io::Result<Vec<KeyVersion>> {
    let mut versions = Vec::new();
    for folder in folders {
        versions = merged(versions, or_empty(read_file(&file_in(folder, name)))?);
    }
    if versions.is_empty() { Err(ErrorKind::NotFound.into()) } else { Ok(versions) }
}

fn or_empty(versions: io::Result<Vec<KeyVersion>>) -> io::Result<Vec<KeyVersion>> {
    versions.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(Vec::new()) } else { Err(error) })
}

/// Merges two lists of versions. The times decide the order only if each has a version that the other lacks.
fn merged(mut own: Vec<KeyVersion>, mut other: Vec<KeyVersion>) -> Vec<KeyVersion> {
    if own.len() < other.len() && own.iter().all(|version| other.contains(version)) {
        return other;
    }
    other.retain(|version| !own.contains(version));
    if !other.is_empty() {
        own.append(&mut other);
        own.sort_by(|one, other| one.made.cmp(&other.made));
    }
    own
}

fn new_version() -> io::Result<KeyVersion> {
    let mut version = KeyVersion { made: format!("{:.0}", jiff::Timestamp::now()), secret: [0; 32] };
    aws_lc_rs::rand::fill(&mut version.secret).map_err(|_| io::Error::other("the system gives no random numbers"))?;
    Ok(version)
}

/// Several queue managers may have one KEYDIR, so what the file holds is read again under the folder's lock.
fn write_in(folders: &KeyFolders, folder: &Path, name: &str, versions: &[KeyVersion]) -> io::Result<()> {
    let path = file_in(folder, name);
    let write = || {
        let lock = File::open(folder)?;
        // The caller has locked the queue manager's own folder, which KEYDIR may name.
        if folder.canonicalize()? != folders.home().canonicalize()? {
            lock.lock()?;
        }
        let versions = merged(or_empty(read_file(&path))?, versions.to_vec());
        let mut text = Zeroizing::new(String::with_capacity(versions.iter().map(|it| it.made.len() + 66).sum()));
        for version in &versions {
            text.extend([&version.made, " ", &Zeroizing::new(hex::encode(version.secret)), "\n"]);
        }
        folders.write_file(&path, text.as_bytes())
    };
    write().map_err(|error| with_path(&path, error))
}

fn read_file(path: &Path) -> io::Result<Vec<KeyVersion>> {
    /// This is enough for ten thousand versions.
    const LONGEST_FILE: usize = 1 << 20;
    let (text, _) = openmqi_system::text::decode(&openmqi_system::text::read_file(path, LONGEST_FILE)?);
    let text = openmqi_system::text::tidy_lines(&text);
    let version = |line: &str| {
        let (made, digits) = line.trim().split_once(' ')?;
        let mut version = KeyVersion { made: made.to_owned(), secret: [0; 32] };
        hex::decode_to_slice(digits, &mut version.secret).ok().map(|()| version)
    };
    let versions: Option<Vec<_>> = text.lines().filter(|line| !line.trim().is_empty()).map(version).collect();
    let malformed = || {
        io::Error::other(
            "it is not lines of a time and 64 hexadecimal digits; if a newer release wrote it, upgrade openmqi",
        )
    };
    versions.filter(|versions| !versions.is_empty()).ok_or_else(malformed)
}

fn with_path(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot use {}: {error}", path.display()))
}

fn failed(error: io::Error) -> Failure {
    let is_denied = error.kind() == ErrorKind::PermissionDenied;
    (if is_denied { Reason::NOT_AUTHORIZED } else { Reason::Q_MGR_NOT_AVAILABLE }).because(error.to_string())
}
