//! Implements openraft's log and state machine on the node's store.

use std::fmt::Debug;
use std::fs::File;
use std::io;
use std::ops::RangeBounds;
use std::sync::Arc;

use futures_util::{Stream, TryStreamExt};
use openraft::storage::{EntryResponder, IOFlushed, RaftLogStorage, RaftStateMachine};
use openraft::type_config::alias::{SnapshotOf, StoredMembershipOf};
use openraft::{LogIdOptionExt, LogState, RaftLogReader, RaftSnapshotBuilder};

use super::store::NodeStore;
use super::types::{
    LogId, RaftEntry, RaftTypes, SnapshotMeta, Vote, entry_of, item_of, log_id_of, meta_of, node_vote_of, place_of,
    vote_of,
};
use openmqi_journal::{Directory, Snapshot};
use openmqi_runtime::host::replica;

#[derive(Clone)]
pub struct RaftLog(pub Arc<NodeStore>);

#[derive(Clone)]
pub struct RaftState(pub Arc<NodeStore>);

/// A snapshot's contents, which are never in memory.
pub enum SnapshotContents {
    /// The journal is its own snapshot, so building one only tells openraft how far the log may be purged.
    Implied,
    Frozen(Snapshot<Directory>),
    Arrived(File),
}

impl RaftLogReader<RaftTypes> for RaftLog {
    async fn try_get_log_entries<R: RangeBounds<u64> + Clone + Debug + Send>(
        &mut self,
        range: R,
    ) -> io::Result<Vec<RaftEntry>> {
        self.0.items(range, false).await?.into_iter().map(entry_of).collect()
    }

    async fn limited_get_log_entries(&mut self, start: u64, end: u64) -> io::Result<Vec<RaftEntry>> {
        self.0.items(start..end, true).await?.into_iter().map(entry_of).collect()
    }

    async fn read_vote(&mut self) -> io::Result<Option<Vote>> {
        Ok(self.0.node_vote().map(vote_of))
    }
}

impl RaftLogStorage<RaftTypes> for RaftLog {
    type LogReader = Self;

    async fn get_log_state(&mut self) -> io::Result<LogState<RaftTypes>> {
        let (purged, last) = self.0.ends();
        Ok(LogState { last_purged_log_id: purged.map(log_id_of), last_log_id: last.map(log_id_of) })
    }

    async fn get_log_reader(&mut self) -> Self {
        self.clone()
    }

    async fn save_vote(&mut self, vote: &Vote) -> io::Result<()> {
        self.0.vote(node_vote_of(*vote));
        self.0.flush_off_thread().await
    }

    async fn append<I>(&mut self, entries: I, written: IOFlushed<RaftTypes>) -> io::Result<()>
    where
        I: IntoIterator<Item = RaftEntry, IntoIter: Send> + Send,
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

impl RaftSnapshotBuilder<RaftTypes> for RaftState {
    type SnapshotData = SnapshotContents;

    async fn build_snapshot(&mut self) -> io::Result<SnapshotOf<RaftTypes, SnapshotContents>> {
        Ok(openraft::Snapshot { meta: meta_of(self.0.applied_state())?, snapshot: SnapshotContents::Implied })
    }
}

impl RaftStateMachine<RaftTypes> for RaftState {
    type SnapshotData = SnapshotContents;
    type SnapshotBuilder = Self;

    async fn applied_state(&mut self) -> io::Result<(Option<LogId>, StoredMembershipOf<RaftTypes>)> {
        meta_of(self.0.applied_state()).map(|meta| (meta.last_log_id, meta.last_membership))
    }

    async fn apply<S>(&mut self, mut entries: S) -> io::Result<()>
    where
        S: Stream<Item = io::Result<EntryResponder<RaftTypes>>> + Unpin + Send,
    {
        while let Some((entry, responder)) = entries.try_next().await? {
            self.0.apply(item_of(entry));
            responder.into_iter().for_each(|responder| responder.send(()));
            if self.0.is_backed_up() {
                self.0.flush_off_thread().await?;
            }
        }
        Ok(())
    }

    async fn get_snapshot_builder(&mut self) -> Self {
        self.clone()
    }

    async fn install_snapshot(&mut self, _: &SnapshotMeta, image: SnapshotContents) -> io::Result<()> {
        let store = Arc::clone(&self.0);
        let install = move || match image {
            SnapshotContents::Arrived(file) => store.install(file),
            SnapshotContents::Frozen(snapshot) => {
                let file = store.snapshot_file()?;
                snapshot.write_to(&file).map_err(io::Error::other).and_then(|()| store.install(file))
            }
            SnapshotContents::Implied => Err(io::Error::other("the snapshot has no contents")),
        };
        tokio::task::spawn_blocking(install).await?
    }

    /// openraft applies nothing until this returns, so the contents match the snapshot's metadata.
    async fn get_current_snapshot(&mut self) -> io::Result<Option<SnapshotOf<RaftTypes, SnapshotContents>>> {
        let (store, meta) = (Arc::clone(&self.0), meta_of(self.0.applied_state())?);
        if meta.last_log_id.is_none() {
            return Ok(None);
        }
        let freeze = move || store.flush().map(|()| store.snapshot().only(replica::is_shared));
        let snapshot = SnapshotContents::Frozen(tokio::task::spawn_blocking(freeze).await??);
        Ok(Some(openraft::Snapshot { meta, snapshot }))
    }
}
