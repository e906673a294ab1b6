//! A node's keys for protected messages, and what it knows of the other nodes' keys.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;

use super::protocol::{KeyBundle, KeyOffer, NodeRequest};
use openmqi_runtime::directory::{Home, KeySet, KeyStamps, Keys};

pub struct GroupKeys {
    home: PathBuf,
    id: u64,
    /// This node's keys, with the state of their files. It is locked while they are read or written.
    pub own: Mutex<(Option<KeyStamps>, KeyBundle)>,
    pub agreed: Mutex<KeyBundle>,
    /// What each other node is known to have stored.
    pub stored_by: Mutex<BTreeMap<u64, KeyBundle>>,
    /// It is held while keys are offered, so that an older set of keys is never agreed after a newer one.
    pub sharing: tokio::sync::Mutex<()>,
}

impl GroupKeys {
    /// Messages may depend on any key that a node starts with, so those count as agreed.
    pub fn new(home: &Home, id: u64) -> Self {
        let (own, agreed, stored_by, sharing) = Default::default();
        let keys = Self { home: home.path().to_owned(), id, own, agreed, stored_by, sharing };
        *keys.agreed.lock() = keys.read_own();
        keys
    }

    pub fn agreed(&self) -> Arc<KeySet> {
        Arc::clone(&self.agreed.lock().keys)
    }

    /// Returns the keys that a leader must send ahead of an entry or a snapshot, on a connection that has already
    /// carried `sent`.
    pub fn due_after(&self, sent: &mut KeyBundle) -> Option<NodeRequest> {
        let agreed = self.agreed.lock();
        (*agreed != *sent).then(|| {
            sent.clone_from(&agreed);
            NodeRequest::Keys(KeyOffer { from: self.id, is_from_leader: true, bundle: agreed.clone() })
        })
    }

    /// Reads this node's key files if they have changed. An unreadable file is left out, and tried again the next time.
    pub fn read_own(&self) -> KeyBundle {
        let (files, (stamps, bundle)) = (Keys::of(&self.home), &mut *self.own.lock());
        if let Ok(found) = files.stamps()
            && (stamps.as_ref() != Some(&found) || bundle.folder != files.setting())
        {
            let keys: KeySet = found.keys().filter_map(|name| Some((name.clone(), files.read(name).ok()?))).collect();
            *stamps = (keys.len() == found.len()).then_some(found);
            *bundle = KeyBundle { folder: files.setting().to_owned(), keys: keys.into() };
        }
        bundle.clone()
    }

    pub fn store(&self, KeyOffer { from, is_from_leader, bundle }: KeyOffer) -> io::Result<()> {
        let (lock, mut files) = (self.own.lock(), Keys::of(&self.home));
        if is_from_leader {
            files.follow(&bundle.folder)?;
        } else if files.setting() != bundle.folder {
            return Err(io::Error::other("it has another KEYDIR"));
        }
        files.add(&bundle.keys)?;
        drop(lock);
        let own = self.read_own();
        // That node may have lost keys that it once had.
        if own != bundle {
            self.stored_by.lock().remove(&from);
        }
        if is_from_leader {
            *self.agreed.lock() = own;
        }
        Ok(())
    }
}
