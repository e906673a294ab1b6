//! The requests that commands and the console make of the node on their own machine.

use std::io::{self, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use borsh::BorshDeserialize;

use super::protocol::{self, COMMAND_TIMEOUT, NodeAnswer, NodeCommand, NodeReply, SHORT_TIMEOUT, unexpected};
use super::report::GroupReport;
use openmqi_runtime::directory::Home;
use openmqi_runtime::host::replica::GroupMember;

/// To make a report, a node connects to the leader, asks it, and asks the other nodes if that fails.
const REPORT_TIMEOUT: Duration = SHORT_TIMEOUT.saturating_mul(4);

pub fn report(home: &Home) -> io::Result<GroupReport> {
    if let NodeAnswer::Report(report) = ask(home, &NodeCommand::Report)? { Ok(report) } else { Err(unexpected()) }
}

/// Hands over to the named node, or else to the one that is least behind. Returns the new leader's name.
pub fn hand_over(home: &Home, node: Option<String>) -> io::Result<String> {
    if let NodeAnswer::HandedTo(name) = ask(home, &NodeCommand::HandOver(node))? { Ok(name) } else { Err(unexpected()) }
}

pub fn admit(home: &Home, node: GroupMember) -> io::Result<()> {
    ask(home, &NodeCommand::Admit(node)).map(drop)
}

/// Returns when this node holds all that its group has acknowledged. A queue manager that is in no group always does.
pub fn catch_up(home: &Home) -> io::Result<()> {
    home.node().map_or(Ok(()), |_| ask(home, &NodeCommand::CatchUp).map(drop))
}

pub fn remove(home: &Home, node: String) -> io::Result<()> {
    ask(home, &NodeCommand::Remove(node)).map(drop)
}

pub fn share_users(home: &Home, old: &str, new: &str) -> io::Result<()> {
    ask(home, &NodeCommand::Users { old: old.into(), new: new.into() }).map(drop)
}

/// Returns once a majority has this node's keys and the leader may use them. The result describes each node that lacks
/// them.
pub fn share_keys(home: &Home) -> io::Result<Vec<String>> {
    if let NodeAnswer::KeysShared(troubles) = ask(home, &NodeCommand::ShareKeys)? {
        Ok(troubles)
    } else {
        Err(unexpected())
    }
}

fn ask(home: &Home, command: &NodeCommand) -> io::Result<NodeAnswer> {
    let absent = |error: io::Error| match (error.kind(), home.node()) {
        (io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused, node) => io::Error::other(match node {
            Some(node) => format!("node {node} of {} is not running", home.name()),
            None => format!("{} is not a node of a group", home.name()),
        }),
        _ => error,
    };
    let mut socket = home.with_group_socket(|path| UnixStream::connect(path)).map_err(absent)?;
    socket.set_read_timeout(Some(if matches!(command, NodeCommand::Report) {
        REPORT_TIMEOUT
    } else {
        2 * COMMAND_TIMEOUT
    }))?;
    socket.write_all(&protocol::frame(command)?)?;
    let (_length, reply) = <(u32, NodeReply)>::deserialize_reader(&mut io::BufReader::new(socket))
        .map_err(|error| io::Error::other(format!("the node did not answer: {error}")))?;
    reply.map_err(io::Error::other)
}
