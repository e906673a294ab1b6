//! The store as openraft sees it: a log, and a state machine.

use std::fmt::Debug;
use std::fs::File;
use std::io;
use std::ops::RangeBounds;
use std::sync::Arc;

use futures_util::{Stream, TryStreamExt};
use openraft::storage::{EntryResponder, IOFlushed, RaftLogStorage, RaftStateMachine};
use openraft::type_config::alias::{SnapshotOf, StoredMembershipOf};
use openraft::{LogIdOptionExt, LogState, RaftLogReader, RaftSnapshotBuilder};

use super::store::Store;
use super::types::{
    Entry, Group, LogId, Meta, Vote, ballot_of, entry_of, item_of, log_id_of, meta_of, place_of, vote_of,
};
use openmqi_journal::{Directory, Snapshot};
use openmqi_runtime::host::replica;

#[derive(Clone)]
pub struct Log(pub Arc<Store>);

#[derive(Clone)]
pub struct Machine(pub Arc<Store>);

/// A snapshot's contents, which are never in memory.
pub enum Image {
    /// The journal is its own snapshot, so building one only tells openraft how far the log may be purged.
    Implied,
    Frozen(Snapshot<Directory>),
    Arrived(File),
}

impl RaftLogReader<Group> for Log {
    async fn try_get_log_entries<R: RangeBounds<u64> + Clone + Debug + Send>(
        &mut self,
        range: R,
    ) -> io::Result<Vec<Entry>> {
        self.0.items(range, false).await?.into_iter().map(entry_of).collect()
    }

    async fn limited_get_log_entries(&mut self, start: u64, end: u64) -> io::Result<Vec<Entry>> {
        self.0.items(start..end, true).await?.into_iter().map(entry_of).collect()
    }

    async fn read_vote(&mut self) -> io::Result<Option<Vote>> {
        Ok(self.0.ballot().map(vote_of))
    }
}

impl RaftLogStorage<Group> for Log {
    type LogReader = Self;

    async fn get_log_state(&mut self) -> io::Result<LogState<Group>> {
        let (purged, last) = self.0.ends();
        Ok(LogState { last_purged_log_id: purged.map(log_id_of), last_log_id: last.map(log_id_of) })
    }

    async fn get_log_reader(&mut self) -> Self {
        self.clone()
    }

    async fn save_vote(&mut self, vote: &Vote) -> io::Result<()> {
        self.0.vote(ballot_of(*vote));
        self.0.flush_elsewhere().await
    }

    async fn append<I>(&mut self, entries: I, written: IOFlushed<Group>) -> io::Result<()>
    where
        I: IntoIterator<Item = Entry, IntoIter: Send> + Send,
    {
        self.0.append(entries.into_iter().map(item_of), written);
        Ok(())
    }

    async fn truncate_after(&mut self, last: Option<LogId>) -> io::Result<()> {
        self.0.truncate_from(last.next_index());
        Ok(())
    }

    async fn purge(&mut self, through: LogId) -> io::Result<()> {
        self.0.purge(place_of(through));
        Ok(())
    }
}

impl RaftSnapshotBuilder<Group> for Machine {
    type SnapshotData = Image;

    async fn build_snapshot(&mut self) -> io::Result<SnapshotOf<Group, Image>> {
        Ok(openraft::Snapshot { meta: meta_of(self.0.standing())?, snapshot: Image::Implied })
    }
}

impl RaftStateMachine<Group> for Machine {
    type SnapshotData = Image;
    type SnapshotBuilder = Self;

    async fn applied_state(&mut self) -> io::Result<(Option<LogId>, StoredMembershipOf<Group>)> {
        meta_of(self.0.standing()).map(|meta| (meta.last_log_id, meta.last_membership))
    }

    async fn apply<S>(&mut self, mut entries: S) -> io::Result<()>
    where
        S: Stream<Item = io::Result<EntryResponder<Group>>> + Unpin + Send,
    {
        while let Some((entry, responder)) = entries.try_next().await? {
            self.0.apply(item_of(entry));
            responder.into_iter().for_each(|responder| responder.send(()));
            if self.0.is_backed_up() {
                self.0.flush_elsewhere().await?;
            }
        }
        Ok(())
    }

    async fn get_snapshot_builder(&mut self) -> Self {
        self.clone()
    }

    async fn install_snapshot(&mut self, _: &Meta, image: Image) -> io::Result<()> {
        let store = Arc::clone(&self.0);
        let install = move || match image {
            Image::Arrived(file) => store.install(file),
            Image::Frozen(snapshot) => {
                let file = store.spool()?;
                snapshot.write_to(&file).map_err(io::Error::other).and_then(|()| store.install(file))
            }
            Image::Implied => Err(io::Error::other("the snapshot has no contents")),
        };
        tokio::task::spawn_blocking(install).await?
    }

    /// openraft applies nothing until this returns, so the contents are those of the standing.
    async fn get_current_snapshot(&mut self) -> io::Result<Option<SnapshotOf<Group, Image>>> {
        let (store, meta) = (Arc::clone(&self.0), meta_of(self.0.standing())?);
        if meta.last_log_id.is_none() {
            return Ok(None);
        }
        let freeze = move || store.flush().map(|()| store.snapshot().only(replica::is_shared));
        let snapshot = Image::Frozen(tokio::task::spawn_blocking(freeze).await??);
        Ok(Some(openraft::Snapshot { meta, snapshot }))
    }
}
