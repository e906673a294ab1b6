//! The keys of protected messages, which every node must have. They cross the nodes' TLS links, and never a journal.
//!
//! Two rules keep a failover from leaving a message unreadable. The active node seals only under keys that a majority
//! has stored, which are the *agreed* ones. And a leader sends those to a node before any item or snapshot, so whichever
//! node holds a sealed message can open it. Besides, each node offers its keys to the others whenever they change.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use futures_util::future::join_all;
use parking_lot::Mutex;

use super::wire::Request;
use super::{Context, members, say_once};
use openmqi_runtime::directory::{Home, KeySet, KeyStamps, Keys};

/// In heartbeats: how often a node looks at its key files, and how long it waits after an offer has failed.
const LOOK: u32 = 2;
const RETRY: u32 = 10;

#[derive(Clone, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Bundle {
    /// KEYDIR, which a replica cannot read from its journal.
    folder: String,
    keys: Arc<KeySet>,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Offer {
    from: u64,
    is_from_leader: bool,
    bundle: Bundle,
}

pub struct GroupKeys {
    home: PathBuf,
    id: u64,
    /// This node's keys, with the state of their files. It is locked while they are read or written.
    own: Mutex<(Option<KeyStamps>, Bundle)>,
    agreed: Mutex<Bundle>,
    /// What each other node is known to have stored.
    stored_by: Mutex<BTreeMap<u64, Bundle>>,
    /// Held while keys are offered, so that an earlier reading of them is never agreed after a later one.
    sharing: tokio::sync::Mutex<()>,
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

    /// What a leader must send ahead of an item or a snapshot, on a connection that has carried `sent`.
    pub fn due_after(&self, sent: &mut Bundle) -> Option<Request> {
        let agreed = self.agreed.lock();
        (*agreed != *sent).then(|| {
            sent.clone_from(&agreed);
            Request::Keys(Offer { from: self.id, is_from_leader: true, bundle: agreed.clone() })
        })
    }

    /// A file that cannot be read is left out, and tried again the next time.
    fn read_own(&self) -> Bundle {
        let (files, (stamps, bundle)) = (Keys::of(&self.home), &mut *self.own.lock());
        if let Ok(found) = files.stamps()
            && (stamps.as_ref() != Some(&found) || bundle.folder != files.setting())
        {
            let keys: KeySet = found.keys().filter_map(|name| Some((name.clone(), files.read(name).ok()?))).collect();
            *stamps = (keys.len() == found.len()).then_some(found);
            *bundle = Bundle { folder: files.setting().to_owned(), keys: keys.into() };
        }
        bundle.clone()
    }

    fn store(&self, Offer { from, is_from_leader, bundle }: Offer) -> io::Result<()> {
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

/// Returns once the keys are on this node's disk.
pub async fn take(context: &Context, mut offer: Offer) -> io::Result<()> {
    offer.is_from_leader &= members::leader(context).is_none_or(|(id, _)| id == offer.from);
    let keys = Arc::clone(&context.dialler.keys);
    let stored = tokio::task::spawn_blocking(move || keys.store(offer)).await?;
    stored.map_err(|error| io::Error::other(format!("{} cannot store the keys: {error}", context.settings.own.name)))
}

/// Offers this node's keys to the members that may lack some, and says of each that did not take them why not.
/// It fails unless a majority has them.
pub async fn share(context: &Context) -> io::Result<Vec<String>> {
    let (keys, reader) = (&context.dialler.keys, Arc::clone(&context.dialler.keys));
    let _alone = keys.sharing.lock().await;
    let (_, roster) = context.store.standing().1.ok_or_else(|| io::Error::other("this node is not in a group yet"))?;
    let agreed_before = keys.agreed.lock().clone();
    let own = tokio::task::spawn_blocking(move || reader.read_own()).await?;
    let is_from_leader = members::leader(context).is_some_and(|(id, _)| id == context.id);
    let request = Request::Keys(Offer { from: context.id, is_from_leader, bundle: own.clone() });
    let has_them = |id: u64| id == context.id || keys.stored_by.lock().get(&id) == Some(&own);

    let mut offers = Vec::new();
    for (&id, member) in roster.members.iter().filter(|(id, _)| !has_them(**id)) {
        let (request, own) = (&request, own.clone());
        offers.push(async move {
            let answer = context.dialler.ask_quietly(id, member, request).await;
            answer.map(|_| keys.stored_by.lock().insert(id, own)).err().map(|why| format!("{}: {why}", member.name))
        });
    }
    let troubles = Vec::from_iter(join_all(offers).await.into_iter().flatten());
    if roster.voters.iter().any(|voters| 2 * voters.iter().filter(|&&id| has_them(id)).count() <= voters.len()) {
        return Err(io::Error::other(format!("no majority of the nodes has the keys ({})", troubles.join("; "))));
    }
    // The leader's keys may have arrived meanwhile, and those must stay agreed.
    let mut agreed = keys.agreed.lock();
    if *agreed == agreed_before {
        *agreed = own;
    }
    Ok(troubles)
}

/// Never ends.
pub async fn keep_sharing(context: &Context) -> io::Result<()> {
    let (keys, mut said) = (&context.dialler.keys, String::new());
    loop {
        let outcome = share(context).await;
        if let Err(error) = &outcome
            && keys.own.try_lock().is_some_and(|own| own.1.keys != keys.agreed())
        {
            say_once(&mut said, format!("a new key is not in use yet: {error}"));
        }
        tokio::time::sleep(context.beats(if outcome.is_ok_and(|troubles| troubles.is_empty()) { LOOK } else { RETRY }))
            .await;
    }
}
