//! Where keys are kept, and what a backup, a restore, a salvage and `dltmqm` do with them.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::{QueueManager, ends};

/// Every file at or below the path.
pub fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().flat_map(|entry| files_in(&entry.path())).collect(),
        Err(_) => Vec::from_iter(path.is_file().then(|| path.to_owned())),
    }
}

pub fn is_in_a_file(folder: &Path, text: &str) -> bool {
    let holds_it = |bytes: Vec<u8>| bytes.windows(text.len()).any(|part| part == text.as_bytes());
    files_in(folder).iter().any(|file| fs::read(file).is_ok_and(holds_it))
}

impl QueueManager {
    /// One with the message `secret` on `Q`, sealed under the key `K`.
    fn with_a_sealed_message() -> Self {
        let qm = Self::start();
        qm.does("key create K");
        qm.mqsc("DEFINE QLOCAL(Q) DEFPSIST(YES)\nSET PROTECT(Q) OBJTYPE(QUEUE) KEY(K)");
        qm.does("put Q secret");
        qm
    }

    fn absent() -> Self {
        Self { data: TempDir::new().unwrap() }
    }

    pub fn key_file(&self) -> PathBuf {
        files_in(&self.key_root()).into_iter().find(|file| file.ends_with("K.key")).unwrap()
    }

    /// The digits of the newest version of `K`.
    pub fn secret(&self) -> String {
        fs::read_to_string(self.key_file()).unwrap().split_whitespace().last().unwrap().to_owned()
    }

    /// Leaves its key where release 0.1.0 made them.
    fn move_key_inside(&self) {
        let home = self.data.path().join("qmgrs/QM");
        fs::create_dir(home.join("keys")).unwrap();
        fs::rename(self.key_file(), home.join("keys/K.key")).unwrap();
        fs::remove_file(home.join("key-folders")).unwrap();
        fs::remove_dir_all(self.key_root()).unwrap();
    }

    fn path(&self) -> &str {
        self.data.path().to_str().unwrap()
    }

    #[track_caller]
    fn starts_and_opens_the_message(&self) {
        self.does("strmqm QM");
        assert_eq!(self.does("get Q"), "secret\n");
    }
}

#[test]
fn a_new_key_is_outside_the_data_directory_and_no_namesake_has_it() {
    let (one, other) = (QueueManager::with_a_sealed_message(), QueueManager::with_a_sealed_message());
    assert!(is_in_a_file(&one.key_root(), &one.secret()) && !is_in_a_file(one.data.path(), &one.secret()));
    assert_ne!(one.secret(), other.secret());

    let (file, secret) = (one.key_file(), one.secret());
    one.does("endmqm -i QM");
    assert!(one.does("dltmqm QM").contains(&format!("kept in {}", file.parent().unwrap().display())));
    one.does("crtmqm -q QM");
    assert_eq!(one.does("key list"), "");
    one.does("key create K");
    assert!(is_in_a_file(&file, &secret));
}

#[test]
fn a_key_in_the_queue_managers_folder_still_opens_and_leaves_when_it_is_rotated() {
    let qm = QueueManager::with_a_sealed_message();
    let first = qm.secret();
    qm.does("endmqm -i QM");
    qm.move_key_inside();
    qm.starts_and_opens_the_message();
    qm.does("put Q secret");
    ends(&qm.tries("key create K"), 8, &["already"]);
    qm.does("key rotate K");
    assert!(!is_in_a_file(qm.data.path(), &first) && !is_in_a_file(qm.data.path(), &qm.secret()));
    qm.does("endmqm -i QM");
    qm.starts_and_opens_the_message();
}

#[test]
fn deleting_a_queue_manager_keeps_the_keys_that_were_in_its_folder() {
    for is_named_by_keydir in [false, true] {
        let qm = QueueManager::with_a_sealed_message();
        let secret = qm.secret();
        qm.move_key_inside();
        if is_named_by_keydir {
            qm.mqsc("ALTER QMGR KEYDIR('keys')");
        }
        qm.does("endmqm -i QM");
        fs::write(qm.key_root(), "a file in the way").unwrap();
        ends(&qm.tries("dltmqm QM"), 1, &["is not deleted", "keys cannot be kept in"]);
        fs::remove_file(qm.key_root()).unwrap();
        assert!(qm.does("dltmqm QM").contains("Its keys are kept in"));
        assert_eq!(qm.secret(), secret);
    }
}

#[test]
fn a_moved_data_directory_finds_its_keys_and_never_writes_to_their_old_place() {
    for keys_move_too in [false, true] {
        let (old, new) = (QueueManager::with_a_sealed_message(), QueueManager::absent());
        old.does("endmqm -i QM");
        for name in ["qmgrs", "default"] {
            fs::rename(old.data.path().join(name), new.data.path().join(name)).unwrap();
        }
        let secret = old.secret();
        if keys_move_too {
            fs::rename(old.key_root(), new.key_root()).unwrap();
        }
        new.starts_and_opens_the_message();
        new.does("key rotate K");
        assert!(is_in_a_file(&new.key_root(), &secret) && !is_in_a_file(&old.key_root(), &new.secret()));
    }
}

#[test]
fn a_copy_takes_keys_or_leaves_them_only_when_told_which() {
    for command in ["backup QM", "check QM --salvage"] {
        let original = QueueManager::with_a_sealed_message();
        original.does("endmqm -i QM");
        let [with, without, restored, bare] = [(); 4].map(|()| QueueManager::absent());
        let choice = ["has keys (K)", "--with-keys", "--without-keys"];
        ends(&original.tries(&format!("{command} {}", with.path())), 2, &choice);
        assert!(files_in(with.data.path()).is_empty());
        original.does(&format!("{command} {} --with-keys", with.path()));
        original.does(&format!("{command} {} --without-keys", without.path()));
        let secret = original.secret();
        assert_eq!(is_in_a_file(with.data.path(), &secret), command == "backup QM");
        assert!(!is_in_a_file(without.data.path(), &secret) && !without.key_root().exists());
        fs::remove_dir_all(original.key_root()).unwrap();

        ends(&restored.tries(&format!("restore {}", with.path())), 2, &choice);
        restored.does(&format!("restore {} --with-keys", with.path()));
        assert!(restored.secret() == secret && !is_in_a_file(restored.data.path(), &secret));
        restored.starts_and_opens_the_message();

        bare.does(&format!("restore {} --without-keys", with.path()));
        bare.does("strmqm QM");
        ends(&bare.tries("get Q"), 1, &["2063"]);
        bare.does(&format!("key import {}", restored.key_file().display()));
        assert_eq!(bare.does("get Q"), "secret\n");
    }
}

#[test]
fn a_restore_of_a_backup_without_keys_finds_them_or_says_where_it_looked() {
    let original = QueueManager::with_a_sealed_message();
    let [backup, near, far] = [(); 3].map(|()| QueueManager::absent());
    original.does(&format!("backup QM {} --without-keys", backup.path()));
    near.does(&format!("restore {} --with-keys", backup.path()));
    let place = original.key_file().parent().unwrap().display().to_string();
    fs::remove_dir_all(&place).unwrap();
    near.starts_and_opens_the_message();

    ends(&far.tries(&format!("restore {} --with-keys", backup.path())), 1, &["finds no key", &place]);
    assert!(far.does(&format!("restore {}", backup.path())).contains(&place));
    far.does("strmqm QM");
    ends(&far.tries("get Q"), 1, &["2063", &place]);
}

#[test]
fn a_backup_carries_the_keys_that_keydir_names() {
    let (original, vault) = (QueueManager::start(), TempDir::new().unwrap());
    let [backup, restored] = [(); 2].map(|()| QueueManager::absent());
    original.mqsc(format!("ALTER QMGR KEYDIR('{}')\nDEFINE QLOCAL(Q) DEFPSIST(YES)", vault.path().display()));
    original.does("key create K");
    original.mqsc("SET PROTECT(Q) OBJTYPE(QUEUE) KEY(K)");
    original.does("put Q secret");
    original.does(&format!("backup QM {} --with-keys", backup.path()));
    fs::remove_file(vault.path().join("K.key")).unwrap();
    restored.does(&format!("restore {} --with-keys", backup.path()));
    restored.starts_and_opens_the_message();
}

#[test]
fn importing_a_key_loses_no_version_of_its_namesake() {
    let (qm, other) = (QueueManager::with_a_sealed_message(), QueueManager::with_a_sealed_message());
    for _ in 0..2 {
        qm.does(&format!("key import {}", other.key_file().display()));
    }
    assert!(qm.does("key list").starts_with("K version 2 "));
    ends(&qm.tries(&format!("key import {}/default", qm.path())), 1, &["NAME.key"]);
    qm.does("endmqm -i QM");
    qm.starts_and_opens_the_message();
}
