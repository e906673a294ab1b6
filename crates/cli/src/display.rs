//! `openmqi status`, `dspmq` and `dspmqver`.

use clap::{Args, ValueEnum};

use super::{Exit, find, own_executable, status};
use openmqi_abi::MQCMDL_LEVEL_940;
use openmqi_runtime::directory::{DataDirectory, Home, RunState};
use openmqi_server::replication::{self, NodeRole, NodeStatus};

/// The version of IBM MQ whose behaviour openmqi follows. Scripts and clients test for it.
pub const MQ_VERSION: &str = "9.4.0.0";

#[derive(Args)]
pub struct StatusCommand {
    /// Print a JSON list
    #[arg(long)]
    json: bool,
}

impl StatusCommand {
    pub fn run(self) -> Result<(), Exit> {
        let directory = DataDirectory::from_environment()?;
        let rows: Vec<_> = directory.list()?.iter().map(|home| (home.name().to_string(), home.status())).collect();
        if self.json {
            let entry = |(name, status): &(String, openmqi_runtime::directory::RunStatus)| {
                format!(
                    r#"{{"name":"{name}","state":"{}","pid":{}}}"#,
                    status.state.word(),
                    serde_json::json!(status.pid)
                )
            };
            println!("[{}]", rows.iter().map(entry).collect::<Vec<_>>().join(","));
        } else if rows.is_empty() {
            println!("No queue managers in {}.", directory.path().display());
        } else {
            let width = rows.iter().map(|(name, _)| name.len()).fold("NAME".len(), usize::max);
            println!("{:width$}  {:18}  PID", "NAME", "STATE");
            for (name, status) in rows {
                let pid = status.pid.map_or("-".to_owned(), |pid| pid.to_string());
                println!("{name:width$}  {:18}  {pid}", status.state.word());
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum DspmqDetail {
    All,
    Status,
    Default,
    Standby,
    Installation,
    Nativeha,
}

#[derive(Args)]
pub struct DspmqCommand {
    /// Only this queue manager
    #[arg(short = 'm', value_name = "NAME")]
    name: Option<String>,
    /// Print the status in upper case
    #[arg(short = 'n')]
    untranslated: bool,
    /// What to show
    #[arg(short = 'o', default_value = "status")]
    details: Vec<DspmqDetail>,
    /// Only those that are running
    #[arg(short = 'a')]
    active: bool,
    /// With -o nativeha, add a line for each node
    #[arg(short = 'x')]
    nodes: bool,
}

impl DspmqCommand {
    pub fn run(self) -> Result<(), Exit> {
        let shows_group = self.details.contains(&DspmqDetail::Nativeha);
        super::refuse(&[(self.nodes && !shows_group, "-x without -o nativeha", "standby instances")])?;
        let directory = DataDirectory::from_environment()?;
        let homes = match &self.name {
            Some(name) => vec![find(Some(name)).map_err(|exit| Exit { status: status::BAD_NAME, ..exit })?.1],
            None => directory.list()?,
        };
        let shows = |detail| self.details.iter().any(|&asked| asked == detail || asked == DspmqDetail::All);
        let spell = |text: &str| if self.untranslated { text.to_uppercase() } else { text.to_owned() };
        let installation = format!("INSTNAME(Installation1) INSTPATH({}) INSTVER({MQ_VERSION})", installation_path()?);
        for home in homes {
            let state =
                Some(home.status().state).filter(|&state| state != RunState::Embedded).unwrap_or(RunState::Running);
            let (initial, rest) = state.word().split_at(1);
            let is_default = directory.default_name() == Some(home.name());
            let fields = [
                (DspmqDetail::Status, format!("STATUS({})", spell(&(initial.to_uppercase() + rest)))),
                (DspmqDetail::Default, format!("DEFAULT({})", spell(if is_default { "yes" } else { "no" }))),
                (DspmqDetail::Standby, format!("STANDBY({})", spell("Not permitted"))),
                (DspmqDetail::Installation, installation.clone()),
            ];
            let mut shown: Vec<_> =
                fields.into_iter().filter(|(detail, _)| shows(*detail)).map(|(_, text)| text).collect();
            let (group, nodes) = shows_group.then(|| describe_group(&home, spell)).unzip();
            shown.extend(group);
            if !(self.active && state.has_ended()) {
                println!("{:58}{}", format!("QMNAME({})", home.name()), shown.join(" "));
                nodes.iter().flatten().filter(|_| self.nodes).for_each(|node| println!(" {node}"));
            }
        }
        Ok(())
    }
}

/// Returns the fields for this node, and a line for each node. BACKLOG is in kibibytes.
fn describe_group(home: &Home, spell: impl Fn(&str) -> String) -> (String, Vec<String>) {
    let flag = |is_so: bool| spell(if is_so { "yes" } else { "no" });
    let summary = |role: NodeRole, node: &str, in_sync: bool, quorum: String| {
        format!("ROLE({}) INSTANCE({node}) INSYNC({}) QUORUM({quorum})", spell(role.word()), flag(in_sync))
    };
    let report = match (replication::report(home), home.node()) {
        (Ok(report), _) => report,
        (Err(_), Some(node)) => return (summary(NodeRole::Unknown, &node, false, String::new()), Vec::new()),
        (Err(_), None) => return (format!("ROLE({})", spell("Not configured")), Vec::new()),
    };
    let node = |row: &NodeStatus| {
        let backlog = row.backlog.map_or_else(|| spell("Unknown"), |bytes| bytes.div_ceil(1024).to_string());
        let (role, connected, in_sync) = (spell(row.role.word()), flag(row.is_connected), flag(row.is_in_sync()));
        let NodeStatus { name, address, .. } = row;
        format!(
            "INSTANCE({name}) ROLE({role}) REPLADDR({address}) CONNACTV({connected}) INSYNC({in_sync}) BACKLOG({backlog})"
        )
    };
    let ((connected, voters), in_sync) = (report.quorum(), report.own().is_some_and(NodeStatus::is_in_sync));
    (
        summary(report.role(), &report.node, in_sync, format!("{connected}/{voters}")),
        report.rows.iter().map(node).collect(),
    )
}

#[derive(Args)]
pub struct DspmqverCommand {
    /// Only these fields, added up: 1 Name, 2 Version, 4 Level, 8 BuildType, 16 Platform, 32 Mode, 128 InstPath,
    /// 512 InstName, 1024 MaxCmdLevel, 4096 DataPath
    #[arg(short = 'f', value_name = "SUM", value_parser = clap::value_parser!(u32).range(1..))]
    fields: Option<u32>,
    /// Leave out the labels
    #[arg(short = 'b')]
    bare: bool,
}

impl DspmqverCommand {
    pub fn run(self) -> Result<(), Exit> {
        let fields = [
            (1, "Name:", "openmqi".to_owned()),
            (2, "Version:", MQ_VERSION.to_owned()),
            (4, "Level:", format!("openmqi-{}", env!("CARGO_PKG_VERSION"))),
            (8, "BuildType:", if cfg!(debug_assertions) { "Debug" } else { "Production" }.to_owned()),
            (16, "Platform:", format!("Linux ({})", std::env::consts::ARCH)),
            (32, "Mode:", format!("{}-bit", usize::BITS)),
            (512, "InstName:", "Installation1".to_owned()),
            (128, "InstPath:", installation_path()?),
            (4096, "DataPath:", DataDirectory::from_environment()?.path().display().to_string()),
            (1024, "MaxCmdLevel:", MQCMDL_LEVEL_940.to_string()),
        ];
        let known = fields.iter().map(|(bit, ..)| bit).sum();
        let wanted = self.fields.unwrap_or(known);
        if wanted & !known != 0 {
            return Err(Exit::new(status::BAD_ARGUMENTS, format!("openmqi has no field {}", wanted & !known)));
        }
        for (_, label, value) in fields.iter().filter(|(bit, ..)| wanted & bit != 0) {
            if self.bare { println!("{value}") } else { println!("{label:13}{value}") }
        }
        Ok(())
    }
}

fn installation_path() -> Result<String, Exit> {
    Ok(own_executable()?.ancestors().nth(2).map(|prefix| prefix.display().to_string()).unwrap_or_default())
}
