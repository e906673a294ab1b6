//! A queue manager's users: a file with a line for each, of name, groups and the password's argon2 hash.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};

use super::{Home, unusable};
use crate::abi::{Failure, Reason};

const MAX_NAME_LENGTH: usize = 64;

#[derive(Clone, Debug)]
pub struct User {
    pub groups: Vec<String>,
    hash: String,
}

/// The file as it was last read.
#[derive(Debug, Default)]
pub struct Users {
    /// `None` for a queue manager that has no files, and so no users.
    path: Option<PathBuf>,
    /// Tells one version of the file from the next.
    version: Option<(u64, i64, i64)>,
    pub all: BTreeMap<String, User>,
    /// What was wrong with the file, until somebody has been told.
    pub complaint: Option<String>,
}

/// What checking a password needs. It is slow on purpose, so the server does it on another thread.
pub struct PasswordCheck {
    hash: Option<String>,
    password: Vec<u8>,
}

impl PasswordCheck {
    /// Takes as long for an unknown user as for a known one.
    pub fn passes(self) -> bool {
        let Some(Ok(hash)) = self.hash.as_deref().map(PasswordHash::new) else {
            let _ = Argon2::default().hash_password(&self.password);
            return false;
        };
        Argon2::default().verify_password(&self.password, &hash).is_ok()
    }
}

impl Users {
    pub fn of(home: &Home) -> Self {
        Self { path: Some(home.path().join("users")), ..Self::default() }
    }

    /// Reads the file again if it has changed, and says whether it had. A file that cannot be read has no users.
    pub fn refresh(&mut self) -> bool {
        let Some(path) = &self.path else { return false };
        let version = path.metadata().ok().map(|file| (file.ino(), file.ctime(), file.ctime_nsec()));
        if std::mem::replace(&mut self.version, version) == version {
            return false;
        }
        let (all, fault) = read(path).unwrap_or_else(|error| (BTreeMap::new(), Some(error)));
        // A shortage of descriptors passes, so the file is tried again.
        self.version.take_if(|_| fault.as_ref().is_some_and(crate::system::is_shortage));
        (self.all, self.complaint) = (all, fault.map(|fault| format!("{}: {fault}", path.display())));
        true
    }

    pub fn groups(&self) -> BTreeMap<String, Vec<String>> {
        self.all.iter().map(|(name, user)| (name.clone(), user.groups.clone())).collect()
    }

    pub fn check(&self, name: &str, password: &[u8]) -> PasswordCheck {
        PasswordCheck { hash: self.all.get(name).map(|user| user.hash.clone()), password: password.to_vec() }
    }

    /// Adds a user, in place of any of that name.
    pub fn add(&self, name: &str, groups: &[String], password: &[u8]) -> Result<(), Failure> {
        groups.iter().map(String::as_str).chain([name]).try_for_each(check_name)?;
        if password.is_empty() {
            return Err(Reason::CSP_ERROR.because("the password is empty"));
        }
        let hash =
            Argon2::default().hash_password(password).map_err(|error| Reason::CSP_ERROR.because(error.to_string()))?;
        self.edit(|all| all.insert(name.to_owned(), User { groups: groups.to_vec(), hash: hash.to_string() })).map(drop)
    }

    /// Says whether there was such a user.
    pub fn remove(&self, name: &str) -> Result<bool, Failure> {
        self.edit(|all| all.remove(name)).map(|removed| removed.is_some())
    }

    fn edit<T>(&self, change: impl FnOnce(&mut BTreeMap<String, User>) -> T) -> Result<T, Failure> {
        let path = self.path.as_ref().ok_or_else(|| Reason::ENVIRONMENT_ERROR.because("there is no file of users"))?;
        let edit = || {
            let folder = File::open(path.parent().unwrap_or(path))?;
            folder.lock()?;
            let (mut all, fault) = read(path)?;
            // Writing the file again would lose what was not understood.
            fault.map_or(Ok(()), Err)?;
            let result = change(&mut all);
            let new = path.with_extension("new");
            let mut file = File::options().write(true).create(true).truncate(true).mode(0o600).open(&new)?;
            all.iter().try_for_each(|(name, user)| writeln!(file, "{name}:{}:{}", user.groups.join(","), user.hash))?;
            file.sync_all()?;
            fs::rename(new, path)?;
            folder.sync_all().map(|()| result)
        };
        edit().map_err(|error| unusable(path, error))
    }
}

/// The users on the lines that this release understands, and a word on the first that it does not.
fn read(path: &Path) -> io::Result<(BTreeMap<String, User>, Option<io::Error>)> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        text => text?,
    };
    let user = |line: &str| {
        let [name, groups, hash] = line.split(':').collect::<Vec<_>>()[..] else { return None };
        let groups = groups.split_terminator(',').map(str::to_owned).collect();
        Some((name.to_owned(), User { groups, hash: hash.to_owned() }))
    };
    let fault = text.lines().position(|line| !line.trim().is_empty() && user(line).is_none()).map(|index| {
        let advice = "if a newer release wrote it, upgrade openmqi";
        io::Error::other(format!("line {} is not a name, groups and a hash; {advice}", index + 1))
    });
    Ok((text.lines().filter_map(user).collect(), fault))
}

fn check_name(name: &str) -> Result<(), Failure> {
    let is_allowed = |character: char| character.is_alphanumeric() || "._-@".contains(character);
    if (1..=MAX_NAME_LENGTH).contains(&name.len()) && name.chars().all(is_allowed) {
        return Ok(());
    }
    Err(Reason::CSP_ERROR.because(format!("{name:?} is not 1 to {MAX_NAME_LENGTH} letters, digits and . _ - @")))
}
