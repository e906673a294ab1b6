//! Where a queue manager's keys are.
//!
//! While KEYDIR is blank, they go beside the data directory `DATA`, in a folder of `DATA-keys` whose name is drawn at
//! random, so that no other queue manager of the same name shares it. The queue manager's file `key-folders` lists the
//! folders that it reads. A data directory that was moved or copied therefore still finds its keys, but it writes only
//! to a folder beside itself.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags};

use super::private_folder;

/// The folder within the queue manager's own. A backup carries keys in it, and release 0.1.0 made them there.
const INNER: &str = "keys";
/// A link to KEYDIR, by which a command finds the keys without opening the journal.
const LINK: &str = "keydir";
const LIST: &str = "key-folders";

#[derive(Clone, Debug)]
pub(super) struct KeyFolders {
    home: PathBuf,
    /// How the name of a new folder starts.
    pub label: PathBuf,
    /// The value of KEYDIR.
    setting: String,
}

impl KeyFolders {
    pub fn of(home: &Path) -> Self {
        // A link to the inner folder is how release 0.1.0 said that KEYDIR was blank again.
        let link = fs::read_link(home.join(LINK)).ok().filter(|target| target != Path::new(INNER));
        let setting = link.map(|target| target.to_string_lossy().into_owned()).unwrap_or_default();
        Self { home: home.to_owned(), label: home.file_name().unwrap_or_default().into(), setting }
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn setting(&self) -> &str {
        &self.setting
    }

    pub fn without_setting(&self) -> Self {
        Self { setting: String::new(), ..self.clone() }
    }

    pub fn inner(&self) -> PathBuf {
        self.home.join(INNER)
    }

    /// Records a new KEYDIR. An error means only that commands will not find the folder.
    pub fn follow(&mut self, setting: &str) -> io::Result<()> {
        self.setting = if Path::new(setting) == Path::new(INNER) { format!("./{INNER}") } else { setting.to_owned() };
        if Self::of(&self.home).setting == self.setting {
            return Ok(());
        }
        let (link, new) = (self.home.join(LINK), self.home.join(LINK).with_extension("new"));
        if setting.is_empty() {
            fs::remove_file(link)?;
        } else {
            let _ = fs::remove_file(&new);
            symlink(&self.setting, &new)?;
            fs::rename(new, link)?;
        }
        File::open(&self.home)?.sync_all()
    }

    /// The folders in which keys are looked for.
    pub fn searched(&self) -> io::Result<Vec<PathBuf>> {
        if !self.setting.is_empty() {
            return Ok(vec![self.home.join(&self.setting)]);
        }
        Ok(self.listed()?.into_iter().chain([self.inner()]).collect())
    }

    /// A folder that is not where it was may have been moved together with the data directory.
    pub fn listed(&self) -> io::Result<Vec<PathBuf>> {
        let text = match fs::read(self.home.join(LIST)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            text => text?,
        };
        let moved = |folder: &Path| Some(self.root().ok()?.join(folder.file_name()?)).filter(|moved| moved.exists());
        let found = |folder: PathBuf| if folder.exists() { folder } else { moved(&folder).unwrap_or(folder) };
        let lines = text.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
        Ok(lines.map(|line| found(OsStr::from_bytes(line).into())).collect())
    }

    pub fn set_listed(&self, folders: &[PathBuf]) -> io::Result<()> {
        let lines = folders.iter().map(|folder| [folder.as_os_str().as_bytes(), b"\n"].concat());
        self.write_file(&self.home.join(LIST), &Vec::from_iter(lines).concat())
    }

    /// Makes the folder that new keys go in, unless it exists. The caller is to list it.
    pub fn make_own(&self) -> io::Result<PathBuf> {
        if !self.setting.is_empty() {
            let folder = self.home.join(&self.setting);
            return self.make_folder(&folder).map(|()| folder);
        }
        let root = self.root()?;
        let own = self.listed()?.into_iter().find(|folder| folder.parent() == Some(&root));
        let own = match own {
            Some(own) => own,
            None => {
                let mut random = [0; 8];
                aws_lc_rs::rand::fill(&mut random).map_err(io::Error::other)?;
                root.join(format!("{}-{}", self.label.display(), hex::encode(random)))
            }
        };
        check_is_durable(&self.data_directory()?, &root).and_then(|()| self.make_folder(&own)).map_err(|error| {
            let advice = "make that folder for the queue manager's owner, or name another with ALTER QMGR KEYDIR";
            io::Error::new(error.kind(), format!("keys cannot be kept in {}: {error}; {advice}", root.display()))
        })?;
        Ok(own)
    }

    /// Creates the folder and its missing parents durably.
    pub fn make_folder(&self, folder: &Path) -> io::Result<()> {
        let missing = Vec::from_iter(folder.ancestors().take_while(|folder| !folder.exists()));
        private_folder(folder)?;
        for folder in missing {
            self.give_to_owner(&File::open(folder)?)?;
            folder.parent().and_then(|parent| File::open(parent).ok()).map_or(Ok(()), |parent| parent.sync_all())?;
        }
        Ok(())
    }

    /// The file appears whole and synced, so that nothing is ever sealed under a key that a crash could lose.
    pub fn write_file(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let new = path.with_extension("new");
        let _ = fs::remove_file(&new);
        let mut file = File::options().write(true).create_new(true).mode(0o600).open(&new)?;
        self.give_to_owner(&file)?;
        file.write_all(contents)?;
        file.sync_all()?;
        fs::rename(new, path)?;
        path.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())
    }

    /// The queue manager must be able to read what root makes for it.
    fn give_to_owner(&self, file: &File) -> io::Result<()> {
        if rustix::process::geteuid().is_root() {
            std::os::unix::fs::fchown(file, Some(self.home.metadata()?.uid()), None)?;
        }
        Ok(())
    }

    /// A queue manager that is still being made is not in `qmgrs` yet.
    fn data_directory(&self) -> io::Result<PathBuf> {
        let parent = self.home.parent().unwrap_or(&self.home);
        parent.parent().filter(|_| parent.ends_with("qmgrs")).unwrap_or(parent).canonicalize()
    }

    fn root(&self) -> io::Result<PathBuf> {
        let mut root = self.data_directory()?.into_os_string();
        root.push("-keys");
        Ok(root.into())
    }
}

/// In a container, a folder beside a mount point may vanish with the container. It is used only if an administrator has
/// created it.
fn check_is_durable(data: &Path, root: &Path) -> io::Result<()> {
    let status = rustix::fs::statx(CWD, data, AtFlags::empty(), StatxFlags::empty());
    let is_mount_point = status.is_ok_and(|status| status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
        || data.metadata()?.dev() != data.join("..").metadata()?.dev();
    if is_mount_point && !root.exists() {
        return Err(io::Error::other("the data directory is a mount point, and may outlast what is beside it"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_go_beside_a_mount_point_only_in_a_folder_that_exists() {
        let scratch = tempfile::TempDir::new().unwrap();
        let (mounted, absent) = (Path::new("/proc"), scratch.path().join("absent"));
        assert!(check_is_durable(mounted, &absent).is_err());
        assert!(check_is_durable(mounted, scratch.path()).is_ok());
        assert!(check_is_durable(scratch.path(), &absent).is_ok());
    }
}
