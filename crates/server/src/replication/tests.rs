use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use openraft::StorageError;
use openraft::storage::{IOFlushed, RaftStateMachine};
use openraft::testing::log::{StoreBuilder, Suite};
use tempfile::TempDir;

use super::raft_storage::{RaftLog, RaftState};
use super::store::NodeStore;
use super::types::RaftTypes;
use openmqi_journal::{Batch, Directory, Journal, Key};
use openmqi_runtime::host::ManagedJournal;
use openmqi_runtime::host::replica::{
    self, GroupMembership, LogItem, LogItemContent, LogPosition, NodeVote, ReplicatedChange,
};

fn journal(folder: &Path) -> Journal<Directory> {
    Journal::open(Directory::open(&folder.join("journal")).unwrap()).unwrap()
}

fn open(folder: &Path) -> Arc<NodeStore> {
    Arc::new(NodeStore::open(ManagedJournal::new(journal(folder)), folder).unwrap())
}

fn run<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}

fn key(id: u64) -> Key {
    Key { kind: 6, id }
}

/// Sets the key of its own index to this many bytes.
fn item(term: u64, index: u64, length: usize) -> LogItem {
    let mut batch = Batch::default();
    batch.set(key(index), |value| value.extend(vec![term as u8; length]));
    let content = LogItemContent::Change(ReplicatedChange::Records(batch.as_bytes().to_vec().into()));
    LogItem { place: LogPosition { term, leader: 1, index }, content }
}

fn founded(folder: &Path) -> Arc<NodeStore> {
    let store = open(folder);
    let group_membership =
        GroupMembership { voters: vec![BTreeSet::from([1])], members: [(1, Default::default())].into() };
    store.found(1, group_membership, "users".into()).unwrap();
    store
}

fn places(store: &Arc<NodeStore>) -> Vec<(u64, u64)> {
    run(store.items(.., false)).unwrap().iter().map(|item| (item.place.term, item.place.index)).collect()
}

struct Stores;

impl StoreBuilder<RaftTypes, RaftLog, RaftState, TempDir> for Stores {
    async fn build(&self) -> Result<(TempDir, RaftLog, RaftState), StorageError<RaftTypes>> {
        let folder = TempDir::new().unwrap();
        let store = open(folder.path());
        tokio::spawn(Arc::clone(&store).keep_flushing());
        Ok((folder, RaftLog(Arc::clone(&store)), RaftState(store)))
    }
}

#[test]
fn the_store_passes_openrafts_suite() {
    run(Suite::test_all(Stores)).unwrap();
}

#[test]
fn a_restart_finds_what_was_flushed_and_no_more() {
    let folder = TempDir::new().unwrap();
    let store = founded(folder.path());
    let id = store.identify("a").unwrap();
    store.vote(NodeVote { term: 2, leader: 1, is_committed: true });
    store.append((1..=5).map(|index| item(1, index, 10)), IOFlushed::noop());
    store.truncate_from(4);
    store.append([item(2, 4, 10)].into_iter(), IOFlushed::noop());
    (1..=2).for_each(|index| store.apply(item(1, index, 10)));
    store.purge(item(1, 1, 0).place);
    store.flush().unwrap();
    store.apply(item(1, 3, 10));
    store.purge(item(1, 3, 0).place);
    drop(store);

    let store = open(folder.path());
    assert_eq!(places(&store), [(1, 2), (1, 3), (2, 4)]);
    assert_eq!((store.applied_state().0.unwrap().index, store.node_vote().unwrap().term), (2, 2));
    assert_eq!([2, 3].map(|id| store.read(key(id)).unwrap().is_some()), [true, false]);
    assert_eq!(store.identify("a").unwrap(), id);
    assert!(store.identify("b").unwrap_err().cause.ends_with("holds the node a, and not b"));
}

#[test]
fn what_is_applied_can_be_read_before_its_sync_and_items_that_left_memory_from_the_disk() {
    let folder = TempDir::new().unwrap();
    let store = founded(folder.path());
    store.append((1..=20).map(|index| item(1, index, 400_000)), IOFlushed::noop());
    (1..=20).for_each(|index| store.apply(item(1, index, 400_000)));
    assert_eq!(store.read(key(20)).unwrap().unwrap().len(), 400_000);
    assert_eq!(places(&store).len(), 20);
    assert_eq!(run(store.items(1..20, true)).unwrap().len(), 2, "a message holds a mebibyte");
    assert_eq!(store.last_before(1_000_000, 20), Some(17));
    assert_eq!(store.last_before(1_000_000, 9), Some(9));
}

#[test]
fn a_read_of_the_log_gives_the_items_that_it_had_when_the_read_began() {
    let purge = |store: &NodeStore| store.purge(item(1, 3, 0).place);
    let overwrite = |store: &NodeStore| {
        store.truncate_from(3);
        store.append([item(2, 3, 10)].into_iter(), IOFlushed::noop());
    };
    for change in [purge, overwrite] {
        let folder = TempDir::new().unwrap();
        let store = founded(folder.path());
        store.append((1..=5).map(|index| item(1, index, 10)), IOFlushed::noop());
        store.flush().unwrap();
        drop(store);
        // After a restart no entry is in memory.
        let store = open(folder.path());
        let runtime = tokio::runtime::Builder::new_current_thread().max_blocking_threads(1).build().unwrap();
        let items = runtime.block_on(async {
            // The one thread that could do the read is kept busy until the change is on the disk.
            let (release, released) = std::sync::mpsc::channel::<()>();
            tokio::task::spawn_blocking(move || released.recv());
            let change_meanwhile = async {
                change(&store);
                store.flush().unwrap();
                drop(release);
            };
            tokio::join!(biased; store.items(2..=5, false), change_meanwhile).0.unwrap()
        });
        let places = Vec::from_iter(items.iter().map(|item| (item.place.term, item.place.index)));
        assert_eq!(places, [(1, 2), (1, 3), (1, 4), (1, 5)]);
    }
}

#[test]
fn a_snapshot_replaces_the_state_and_spares_the_vote_and_the_log() {
    let folders = [(); 2].map(|()| TempDir::new().unwrap());
    let [leader, replica] = folders.each_ref().map(|folder| founded(folder.path()));
    leader.identify("a").unwrap();
    leader.apply(item(2, 7, 10));
    let id = replica.identify("b").unwrap();
    replica.vote(NodeVote { term: 9, leader: 3, is_committed: false });
    replica.apply(item(1, 1, 10));
    replica.append([item(2, 8, 10)].into_iter(), IOFlushed::noop());
    run(async {
        let snapshot = RaftState(leader).get_current_snapshot().await.unwrap().unwrap();
        RaftState(replica).install_snapshot(&snapshot.meta, snapshot.snapshot).await.unwrap();
    });

    let replica = open(folders[1].path());
    assert_eq!([1, 7].map(|id| replica.read(key(id)).unwrap().is_some()), [false, true]);
    assert_eq!((replica.identify("b").unwrap(), replica.node_vote().unwrap().term), (id, 9));
    assert_eq!((replica.applied_state().0.unwrap().index, places(&replica)), (7, vec![(2, 8)]));
}

#[test]
fn a_node_that_leaves_takes_the_rest_of_its_log_unless_an_earlier_leader_wrote_it() {
    for (tail_term, kept) in [(2, vec![1, 2, 3]), (1, vec![1])] {
        let folder = TempDir::new().unwrap();
        let store = founded(folder.path());
        store.apply(item(2, 1, 10));
        store.append([2, 3].map(|index| item(tail_term, index, 10)).into_iter(), IOFlushed::noop());
        store.flush().unwrap();
        drop(store);
        let mut journal = journal(folder.path());
        assert_eq!(replica::make_standalone(&mut journal).unwrap().as_deref(), Some("users"));
        assert_eq!(Vec::from_iter(journal.keys()), Vec::from_iter(kept.into_iter().map(key)));
    }
}
