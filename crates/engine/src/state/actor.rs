//! Whose authority a call is made with.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};

/// A user with its groups. The default one is nobody, and may do nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Actor {
    pub user: String,
    pub groups: Vec<String>,
    /// Settled once, so that an administrator's calls pay for one test.
    pub administrator: bool,
}

impl Actor {
    #[inline]
    pub fn is_administrator(&self) -> bool {
        self.administrator
    }
}

/// Who made a subscription, if no administrator did. Its groups from `openmqi user` are looked up afresh.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Owner {
    pub user: String,
    pub system_groups: Vec<String>,
}

/// The groups of each user that has a password.
pub type Users = BTreeMap<String, Vec<String>>;
