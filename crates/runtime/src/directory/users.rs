//! A queue manager's users: a file with a line for each, of name, groups and the password's argon2 hash.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::PathBuf;

use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};

use super::{Home, cannot_use};
use openmqi_abi::{Failure, Reason};

const MAX_NAME_LENGTH: usize = 64;

/// Setting a password draws a new salt, so a user who is made again is never equal to the earlier one.
#[derive(Clone, Debug, PartialEq)]
pub struct User {
    pub groups: Vec<String>,
    hash: String,
}

/// Makes a node's group apply the edit that turns the first text into the second, and brings the node's file up to
/// date.
type ReplicateEdit = fn(&Home, &str, &str) -> io::Result<()>;

/// The file as it was last read.
#[derive(Debug, Default)]
pub struct Users {
    /// `None` for a queue manager that has no files, and so no users.
    home: Option<Home>,
    share: Option<ReplicateEdit>,
    /// The file's inode and change time, which show when it has changed.
    version: Option<(u64, i64, i64)>,
    pub all: BTreeMap<String, User>,
    /// What was wrong with the file, until that has been logged.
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
        Self { home: Some(home.clone()), ..Self::default() }
    }

    /// Without this, the users of a group's node cannot be changed.
    pub fn shared_by(self, share: ReplicateEdit) -> Self {
        Self { share: Some(share), ..self }
    }

    /// The text of a queue manager's file of users.
    pub fn text(home: &Home) -> io::Result<String> {
        match fs::read_to_string(file_of(home)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            text => text,
        }
    }

    /// Replaces the file, whole and durably.
    pub fn write(home: &Home, text: &str) -> io::Result<()> {
        let new = file_of(home).with_extension("new");
        let mut file = File::options().write(true).create(true).truncate(true).mode(0o600).open(&new)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        fs::rename(new, file_of(home))?;
        File::open(home.path())?.sync_all()
    }

    /// Reads the file again if it has changed, and says whether it had. A file that cannot be read has no users.
    pub fn refresh(&mut self) -> bool {
        let Some(home) = &self.home else { return false };
        let path = file_of(home);
        let version = path.metadata().ok().map(|file| (file.ino(), file.ctime(), file.ctime_nsec()));
        if std::mem::replace(&mut self.version, version) == version {
            return false;
        }
        let (all, fault) = Self::text(home).map_or_else(|error| (BTreeMap::new(), Some(error)), |text| parse(&text));
        // A shortage of descriptors is temporary, so the file is tried again.
        self.version.take_if(|_| fault.as_ref().is_some_and(openmqi_system::is_shortage));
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
        let home = self.home.as_ref().ok_or_else(|| Reason::ENVIRONMENT_ERROR.because("there is no file of users"))?;
        let edit = || {
            let folder = File::open(home.path())?;
            folder.lock()?;
            let old = Self::text(home)?;
            let (mut all, fault) = parse(&old);
            // Writing the file again would lose what was not understood.
            fault.map_or(Ok(()), Err)?;
            let result = change(&mut all);
            let line = |(name, user): (&String, &User)| format!("{name}:{}:{}\n", user.groups.join(","), user.hash);
            let new: String = all.iter().map(line).collect();
            match (home.node(), self.share) {
                (None, _) => Self::write(home, &new)?,
                (Some(_), Some(share)) => share(home, &old, &new)?,
                (Some(_), None) => return Err(io::Error::other("it is a group's")),
            }
            Ok(result)
        };
        edit().map_err(|error| cannot_use(&file_of(home), error))
    }
}

fn file_of(home: &Home) -> PathBuf {
    home.path().join("users")
}

/// The users on the lines that this release understands, and an error for the first line that it does not.
fn parse(text: &str) -> (BTreeMap<String, User>, Option<io::Error>) {
    let user = |line: &str| {
        let [name, groups, hash] = line.split(':').collect::<Vec<_>>()[..] else { return None };
        let groups = groups.split_terminator(',').map(str::to_owned).collect();
        Some((name.to_owned(), User { groups, hash: hash.to_owned() }))
    };
    let fault = text.lines().position(|line| !line.trim().is_empty() && user(line).is_none()).map(|index| {
        let advice = "if a newer release wrote it, upgrade openmqi";
        io::Error::other(format!("line {} is not a name, groups and a hash; {advice}", index + 1))
    });
    (text.lines().filter_map(user).collect(), fault)
}

fn check_name(name: &str) -> Result<(), Failure> {
    let is_allowed = |character: char| character.is_alphanumeric() || "._-@".contains(character);
    if (1..=MAX_NAME_LENGTH).contains(&name.len()) && name.chars().all(is_allowed) {
        return Ok(());
    }
    Err(Reason::CSP_ERROR.because(format!("{name:?} is not 1 to {MAX_NAME_LENGTH} letters, digits and . _ - @")))
}
