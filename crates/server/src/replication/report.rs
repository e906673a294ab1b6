//! Each node's role, whether there is a quorum, and how far behind the replicas are.

use borsh::{BorshDeserialize, BorshSerialize};
use serde_json::{Value, json};

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Report {
    /// The name and the id of the node that was asked.
    pub node: String,
    pub(super) id: u64,
    pub term: u64,
    /// In order of name.
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Role {
    Active,
    /// It leads, but takes no connections: it is recovering the queue manager, or has no majority.
    Leader,
    Replica,
    /// It has no vote yet.
    Joining,
    Unknown,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Row {
    pub(super) id: u64,
    pub name: String,
    pub address: String,
    pub role: Role,
    pub is_voter: bool,
    pub is_connected: bool,
    pub(super) is_near: bool,
    /// In bytes. Only a leader knows it.
    pub backlog: Option<u64>,
    /// Why it is not connected.
    pub trouble: Option<String>,
}

impl Role {
    pub fn word(self) -> &'static str {
        ["Active", "Leader", "Replica", "Joining", "Unknown"][self as usize]
    }
}

impl Row {
    pub(super) fn has_caught_up(&self) -> bool {
        self.is_connected && self.is_near
    }

    /// Whether it could take over now.
    pub fn is_in_sync(&self) -> bool {
        self.is_voter && self.has_caught_up()
    }
}

impl Report {
    /// `None` for a node that the group does not have.
    pub fn own(&self) -> Option<&Row> {
        self.rows.iter().find(|row| row.id == self.id)
    }

    pub fn role(&self) -> Role {
        self.own().map_or(Role::Unknown, |row| row.role)
    }

    /// How many voters are connected, and how many there are.
    pub fn quorum(&self) -> (usize, usize) {
        let voters = || self.rows.iter().filter(|row| row.is_voter);
        (voters().filter(|row| row.is_connected).count(), voters().count())
    }

    pub fn to_json(&self) -> Value {
        let (connected, voters) = self.quorum();
        let row = |row: &Row| {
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
