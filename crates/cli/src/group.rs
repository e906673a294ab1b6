//! `openmqi group`, and the options that make `openmqi serve` a node of one.

use std::io;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{ArgGroup, Args, Subcommand};
use rustix::net::{RecvFlags, recv};

use super::{Exit, already_running, find, status};
use openmqi_runtime::directory::{Home, Users};
use openmqi_runtime::host::replica;
use openmqi_runtime::transport::Greeting;
use openmqi_server::replication::{self, GroupMember, GroupReport, GroupTls, NodeRole, NodeSettings};

const MAX_NAME_LENGTH: usize = 48;
/// How long a handover waits for the new leader to recover the queue manager.
const RECOVERY_TIMEOUT: Duration = Duration::from_secs(600);
/// How long a handover waits for a new leader that has no majority.
const MAJORITY_TIMEOUT: Duration = Duration::from_secs(5);
/// How long `endmqm` waits for a node.
const END_TIMEOUT: Duration = Duration::from_secs(120);
/// A node that is changing its role may miss a request, so a command repeats it after this long.
const REPEAT_PAUSE: Duration = Duration::from_millis(200);
const BACKUP_ATTEMPTS: usize = 25;

#[derive(Args)]
#[command(next_help_heading = "As a node of a replicated queue manager")]
#[command(group = ArgGroup::new("trust").args(["group_key", "group_tls"]).requires("node"))]
pub struct NodeOptions {
    /// This node's name, which must be among the peers
    #[arg(long, value_name = "NAME", requires_all = ["peers", "trust"])]
    node: Option<String>,
    /// Every node, with the address at which the others reach it
    #[arg(long, value_name = "NAME=HOST:PORT,...", value_delimiter = ',', value_parser = peer, requires = "node")]
    peers: Vec<GroupMember>,
    /// A file with a secret of at least 32 bytes, the same on every node
    #[arg(long, value_name = "FILE")]
    group_key: Option<PathBuf>,
    /// In place of a key: a PEM file with this node's key, its certificate (CN=NAME) and the authority
    #[arg(long, value_name = "FILE")]
    group_tls: Option<String>,
    /// Listen for the other nodes here, if not at this node's address among the peers
    #[arg(long, value_name = "HOST:PORT", requires = "node")]
    group_listen: Option<String>,
    /// Milliseconds between heartbeats, the same on every node; a failover takes 12 to 16 [default: 100]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(20..=10_000), requires = "node")]
    group_heartbeat: Option<u64>,
}

fn peer(text: &str) -> Result<GroupMember, String> {
    let (name, address) = text.trim().split_once('=').ok_or("each must be NAME=HOST:PORT")?;
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || "._-".contains(character);
    if !(1..=MAX_NAME_LENGTH).contains(&name.len()) || !name.chars().all(is_allowed) {
        return Err(format!("a node's name is 1 to {MAX_NAME_LENGTH} letters, digits and . _ -"));
    }
    match address.rsplit_once(':').map(|(host, port)| (host, port.parse::<u16>())) {
        Some((host, Ok(1..))) if !host.is_empty() => Ok(GroupMember { name: name.into(), address: address.into() }),
        _ => Err("its address must be HOST:PORT".into()),
    }
}

impl NodeOptions {
    /// Returns `None` for a queue manager that is not replicated.
    pub fn settings(self) -> Result<Option<NodeSettings>, Exit> {
        let Self { node: Some(node), mut peers, .. } = self else { return Ok(None) };
        let misuse = |text: String| Exit::new(status::BAD_ARGUMENTS, format!("openmqi: {text}"));
        peers.sort_by(|one, other| one.name.cmp(&other.name));
        for (at, peer) in peers.iter().enumerate() {
            if let Some(duplicate) =
                peers[..at].iter().find(|other| other.name == peer.name || other.address == peer.address)
            {
                return Err(misuse(format!(
                    "{} and {} in --peers have the same name or address",
                    duplicate.name, peer.name
                )));
            }
        }
        let own = peers
            .iter()
            .find(|peer| peer.name == node)
            .ok_or_else(|| misuse(format!("--peers must name {node} too")))?;
        let tls = match self.group_key {
            Some(file) => GroupTls::by_key(&file)?,
            None => GroupTls::by_certificates(&self.group_tls.unwrap_or_default(), own)?,
        };
        let listen = self.group_listen.unwrap_or_else(|| own.address.clone());
        let heartbeat = Duration::from_millis(self.group_heartbeat.unwrap_or(100));
        Ok(Some(NodeSettings { own: own.clone(), peers, listen, tls, heartbeat }))
    }
}

#[derive(Args)]
pub struct GroupCommand {
    /// The queue manager; the default one if left out
    #[arg(short = 'm', global = true, value_name = "QM")]
    queue_manager: Option<String>,
    #[command(subcommand)]
    action: GroupAction,
}

#[derive(Subcommand)]
enum GroupAction {
    /// Show each node's role and how far behind it is
    Status {
        /// Print a JSON object
        #[arg(long)]
        json: bool,
    },
    /// Make another node the active one, and return when it takes connections
    Handover {
        /// The one that is furthest along if left out
        node: Option<String>,
    },
    /// Let a node with a certificate for this name and host join the group, or move there
    Admit {
        #[arg(value_name = "NAME=HOST:PORT", value_parser = peer)]
        node: GroupMember,
    },
    /// Take a node out of the group for good
    Remove { node: String },
    /// Make this stopped node an ordinary queue manager, with all that it holds. The others must never run again
    Leave,
}

impl GroupCommand {
    pub fn run(self) -> Result<(), Exit> {
        let (_, home) = find(self.queue_manager.as_deref())?;
        match self.action {
            GroupAction::Status { json: true } => {
                println!("{}", replication::report(&home).map_err(Exit::failed)?.to_json())
            }
            GroupAction::Status { json: false } => show(&home, &replication::report(&home).map_err(Exit::failed)?),
            GroupAction::Handover { node } => hand_over(&home, node)?,
            GroupAction::Admit { node } => {
                replication::admit(&home, node.clone()).map_err(Exit::failed)?;
                println!("{} may join the group at {}.", node.name, node.address);
            }
            GroupAction::Remove { node } => {
                replication::remove(&home, node.clone()).map_err(Exit::failed)?;
                println!("{node} is no longer in the group. Stop it, and delete its copy with dltmqm.");
            }
            GroupAction::Leave => leave(&home)?,
        }
        Ok(())
    }
}

fn show(home: &Home, report: &GroupReport) {
    let (connected, voters) = report.quorum();
    println!("{} on node {}: {connected} of {voters} nodes are connected.", home.name(), report.node);
    let width = |length: fn(&replication::NodeStatus) -> usize| {
        report.rows.iter().map(length).fold("ADDRESS".len(), usize::max)
    };
    let (names, addresses) = (width(|row| row.name.len()), width(|row| row.address.len()));
    println!("{:names$}  {:7}  {:addresses$}  {:7}  BYTES BEHIND", "NODE", "ROLE", "ADDRESS", "IN SYNC");
    for row in &report.rows {
        let (role, in_sync) = (row.role.word(), if row.is_in_sync() { "yes" } else { "no" });
        let backlog = row.backlog.map_or("-".to_owned(), |bytes| bytes.to_string());
        println!("{:names$}  {role:7}  {:addresses$}  {in_sync:7}  {backlog}", row.name, row.address);
    }
    for row in &report.rows {
        row.trouble.iter().for_each(|trouble| println!("{} cannot be reached: {trouble}", row.name));
    }
    if report.own().is_none() {
        println!("This node is not in the group.");
    }
}

fn hand_over(home: &Home, node: Option<String>) -> Result<(), Exit> {
    let (leader, started) = (replication::hand_over(home, node).map_err(Exit::failed)?, Instant::now());
    let mut last_majority = started;
    loop {
        let report = replication::report(home).map_err(Exit::failed)?;
        let (connected, voters) = report.quorum();
        if 2 * connected > voters && report.rows.iter().any(|row| row.name == leader && row.role == NodeRole::Leader) {
            last_majority = Instant::now();
        }
        match report.rows.iter().find(|row| row.role == NodeRole::Active) {
            Some(active) if active.name == leader => break,
            Some(active) => return Err(Exit::failed(format!("{} is active, and not {leader}", active.name))),
            None if last_majority.elapsed() > MAJORITY_TIMEOUT => {
                return Err(Exit::failed(format!("{leader} lost the lead or its majority before it became active")));
            }
            None if started.elapsed() > RECOVERY_TIMEOUT => {
                return Err(Exit::failed(format!("{leader} is not active yet")));
            }
            None => std::thread::sleep(Duration::from_millis(10)),
        }
    }
    println!("{leader} is active.");
    Ok(())
}

/// Brings this node up to date for a command that only reads. A failure is only a warning, since the node's data is
/// still of use.
pub fn catch_up_or_warn(home: &Home) {
    if let Err(error) = replication::catch_up(home) {
        eprintln!("openmqi: warning: this node may be behind its group: {error}");
    }
}

/// Asks a running node for a backup until one begins to arrive.
pub fn begin_backup(home: &Home, ask: impl Fn() -> io::Result<OwnedFd>) -> io::Result<OwnedFd> {
    catch_up_or_warn(home);
    for _ in 1..BACKUP_ATTEMPTS {
        match ask() {
            Ok(socket) if recv(&socket, &mut [0], RecvFlags::PEEK).is_ok_and(|(length, _)| length > 0) => {
                return Ok(socket);
            }
            _ => std::thread::sleep(REPEAT_PAUSE),
        }
    }
    ask()
}

/// Asks a running node to stop, and waits until it has.
pub fn end_node(home: &Home, request: Greeting) -> Result<(), Exit> {
    let (started, mut process, mut repeat_at) = (Instant::now(), None, Instant::now());
    loop {
        let status = home.status();
        // A supervisor may start the node again at once, and that process is not to be ended.
        let is_replaced = status.pid.is_some_and(|pid| *process.get_or_insert(pid) != pid);
        if status.state.has_ended() || is_replaced {
            return Ok(());
        } else if started.elapsed() > END_TIMEOUT {
            return Err(Exit::failed(format!("{} has not ended; it is {}", home.name(), status.state.word())));
        } else if status.pid.is_some() && Instant::now() >= repeat_at {
            let _ = home.with_socket(|path| request.send_to(path));
            repeat_at = Instant::now() + REPEAT_PAUSE;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn leave(home: &Home) -> Result<(), Exit> {
    let owner_lock = home.try_lock()?.ok_or_else(|| already_running(home.name()))?;
    let mut managed_journal = owner_lock.open_journal()?;
    if home.node().is_none() && managed_journal.journal.count(|kind| !replica::is_engine_record(kind)) == 0 {
        return Err(Exit::failed(format!("{} is not a node of a group", home.name())));
    }
    if let Some(users) = replica::make_standalone(&mut managed_journal.journal)? {
        Users::write(home, &users).map_err(Exit::failed)?;
    }
    managed_journal.close()?;
    home.set_node(None)?;
    println!("{} is now an ordinary queue manager.", home.name());
    Ok(())
}
