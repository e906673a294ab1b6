//! What commands and the console ask of the node on their own machine.

use std::io::{self, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use borsh::BorshDeserialize;

use super::report::Report;
use super::wire::{self, Answer, BRIEF_PATIENCE, ORDER_PATIENCE, Order, Reply, unexpected};
use openmqi_runtime::directory::Home;
use openmqi_runtime::host::replica::Member;

/// For a report a node connects to the leader, asks it, and failing that asks the others.
const REPORT_PATIENCE: Duration = BRIEF_PATIENCE.saturating_mul(4);

pub fn report(home: &Home) -> io::Result<Report> {
    if let Answer::Report(report) = ask(home, &Order::Report)? { Ok(report) } else { Err(unexpected()) }
}

/// To the node of this name, or else to the one that is best placed. It gives the name of the new leader.
pub fn hand_over(home: &Home, node: Option<String>) -> io::Result<String> {
    if let Answer::HandedTo(name) = ask(home, &Order::HandOver(node))? { Ok(name) } else { Err(unexpected()) }
}

pub fn admit(home: &Home, node: Member) -> io::Result<()> {
    ask(home, &Order::Admit(node)).map(drop)
}

/// Returns when this node holds all that its group has acknowledged. A queue manager that is in no group always does.
pub fn catch_up(home: &Home) -> io::Result<()> {
    home.node().map_or(Ok(()), |_| ask(home, &Order::CatchUp).map(drop))
}

pub fn remove(home: &Home, node: String) -> io::Result<()> {
    ask(home, &Order::Remove(node)).map(drop)
}

pub fn share_users(home: &Home, old: &str, new: &str) -> io::Result<()> {
    ask(home, &Order::Users { old: old.into(), new: new.into() }).map(drop)
}

/// Returns once a majority has this node's keys and the leader may seal under them. It describes the nodes that lack them.
pub fn share_keys(home: &Home) -> io::Result<Vec<String>> {
    if let Answer::KeysShared(troubles) = ask(home, &Order::ShareKeys)? { Ok(troubles) } else { Err(unexpected()) }
}

fn ask(home: &Home, order: &Order) -> io::Result<Answer> {
    let absent = |error: io::Error| match (error.kind(), home.node()) {
        (io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused, node) => io::Error::other(match node {
            Some(node) => format!("node {node} of {} is not running", home.name()),
            None => format!("{} is not a node of a group", home.name()),
        }),
        _ => error,
    };
    let mut socket = home.with_group_socket(|path| UnixStream::connect(path)).map_err(absent)?;
    socket.set_read_timeout(Some(if matches!(order, Order::Report) { REPORT_PATIENCE } else { 2 * ORDER_PATIENCE }))?;
    socket.write_all(&wire::frame(order)?)?;
    let (_length, reply) = <(u32, Reply)>::deserialize_reader(&mut io::BufReader::new(socket))
        .map_err(|error| io::Error::other(format!("the node did not answer: {error}")))?;
    reply.map_err(io::Error::other)
}
