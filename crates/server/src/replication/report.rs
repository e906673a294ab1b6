//! Each node's role, whether there is a quorum, and how far behind the replicas are.

use borsh::{BorshDeserialize, BorshSerialize};
use serde_json::{Value, json};

#[derive(BorshSerialize, BorshDeserialize)]
pub struct GroupReport {
    /// The name and the id of the node that was asked.
    pub node: String,
    pub(super) id: u64,
    pub term: u64,
    /// The nodes, in order of name.
    pub rows: Vec<NodeStatus>,
}

#[derive(Clone, Copy, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum NodeRole {
    Active,
    /// It leads, but takes no connections: it is recovering the queue manager, or has no majority.
    Leader,
    Replica,
    /// It has no vote yet.
    Joining,
    Unknown,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct NodeStatus {
    pub(super) id: u64,
    pub name: String,
    pub address: String,
    pub role: NodeRole,
    pub is_voter: bool,
    pub is_connected: bool,
    pub(super) is_nearly_current: bool,
    /// How many bytes it is behind. Only a leader knows this.
    pub backlog: Option<u64>,
    /// Why it is not connected.
    pub trouble: Option<String>,
}

impl NodeRole {
    pub fn word(self) -> &'static str {
        ["Active", "Leader", "Replica", "Joining", "Unknown"][self as usize]
    }
}

impl NodeStatus {
    pub(super) fn has_caught_up(&self) -> bool {
        self.is_connected && self.is_nearly_current
    }

    /// Whether it could take over now.
    pub fn is_in_sync(&self) -> bool {
        self.is_voter && self.has_caught_up()
    }
}

impl GroupReport {
    /// Returns the status of the node that was asked, or `None` if it is not in the group.
    pub fn own(&self) -> Option<&NodeStatus> {
        self.rows.iter().find(|row| row.id == self.id)
    }

    pub fn role(&self) -> NodeRole {
        self.own().map_or(NodeRole::Unknown, |row| row.role)
    }

    /// Returns how many voters are connected, and how many there are.
    pub fn quorum(&self) -> (usize, usize) {
        let voters = || self.rows.iter().filter(|row| row.is_voter);
        (voters().filter(|row| row.is_connected).count(), voters().count())
    }

    pub fn to_json(&self) -> Value {
        let (connected, voters) = self.quorum();
        let row = |row: &NodeStatus| {
            json!({
                "name": row.name, "address": row.address, "role": row.role.word(), "voter": row.is_voter,
                "connected": row.is_connected, "inSync": row.is_in_sync(), "backlog": row.backlog, "trouble": row.trouble,
            })
        };
        json!({
            "node": self.node, "role": self.role().word(), "term": self.term, "connected": connected, "voters": voters,
            "nodes": Vec::from_iter(self.rows.iter().map(row)),
        })
    }
}
