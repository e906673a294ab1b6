//! Running a server: `openmqi serve` in the foreground, and `openmqi detach` for those who start one in the background.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use tracing::{error, info};

use super::group::NodeOptions;
use super::{Exit, find, name_of, status};
use openmqi_runtime::directory::{self, DataDirectory};
use openmqi_server::log;
use openmqi_server::server::{self, Server, ServerOptions};
use openmqi_server::web;

#[derive(Args)]
pub struct ServeCommand {
    name: String,
    /// Define the DEV queues, topic and channels, and users admin and app from MQ_ADMIN_PASSWORD and MQ_APP_PASSWORD
    #[arg(long)]
    dev: bool,
    /// Run this script at the start, or this folder's *.mqsc in order of name
    #[arg(long, value_name = "FILE")]
    mqsc: Option<PathBuf>,
    /// Take network clients at this address; a port alone is on loopback
    #[arg(long, value_name = "HOST:PORT")]
    listen: Option<String>,
    /// Serve the web console, the JSON API, /metrics and health checks here; a port alone is on loopback
    #[arg(long, value_name = "HOST:PORT", num_args = 0..=1, default_missing_value = "9443")]
    http: Option<String>,
    /// Use TLS for --http, with the key and certificates in this PEM file
    #[arg(long, value_name = "FILE", requires = "http")]
    http_tls: Option<String>,
    /// Also answer HTTP requests that are addressed to this host name; may be repeated
    #[arg(long, value_name = "NAME", requires = "http")]
    http_host: Vec<String>,
    #[command(flatten)]
    node: NodeOptions,
}

impl ServeCommand {
    pub fn run(self) -> Result<(), Exit> {
        keep_files_private();
        log::install();
        let (directory, name) = (DataDirectory::from_environment()?, name_of(Some(&self.name))?);
        let settings = self.node.settings()?;
        directory.create(name, directory.list()?.is_empty(), |_| Ok(()))?;
        let owner_lock = directory.find(name)?.try_lock()?.ok_or_else(|| super::already_running(name))?;
        let on_loopback =
            |port: &str| port.trim_start_matches(':').parse::<u16>().ok().map(|port| format!("127.0.0.1:{port}"));
        let complete = |address: String| on_loopback(&address).unwrap_or(address);
        let listen = self.listen.map(complete);
        let (repository, hosts) = (self.http_tls, self.http_host);
        let http = self.http.map(complete).map(|address| web::WebOptions { address, repository, hosts });
        let options =
            ServerOptions { script: self.mqsc, developer_objects: self.dev, listen, http, ..ServerOptions::default() };
        if let Some(settings) = settings {
            server::run_node(owner_lock, &options, settings)?;
        } else {
            let server = Server::start(owner_lock, &options, |text| info!("{text}"))?;
            info!("queue manager {name} is running in {}", directory.path().display());
            server.run()?;
        }
        info!("queue manager {name} has ended");
        Ok(())
    }
}

#[derive(Args)]
pub struct DetachCommand {
    name: String,
    #[arg(long)]
    mqsc: Option<PathBuf>,
    #[arg(long)]
    idle_seconds: Option<u64>,
    #[arg(long)]
    hold_back: bool,
}

impl DetachCommand {
    pub fn run(self) -> Result<(), Exit> {
        let started = self.start().inspect_err(|exit| report(directory::FAILED, &exit.message))?;
        report(if started.is_some() { directory::READY } else { directory::TAKEN }, "");
        let Some(server) = started else { return Ok(()) };
        let _ = rustix::stdio::dup2_stdout(io::stderr());
        info!("queue manager {} has started and is running", self.name);
        server.run().inspect_err(|failure| error!("it cannot go on: {}", failure.cause))?;
        info!("queue manager {} has ended", self.name);
        Ok(())
    }

    /// Returns `None` if another process has the queue manager.
    fn start(&self) -> Result<Option<Server>, Exit> {
        let failed = |error: io::Error| Exit::new(status::UNEXPECTED, error.to_string());
        openmqi_system::detach().map_err(failed)?;
        keep_files_private();
        log::install();
        let (_, home) = find(Some(&self.name))?;
        let Some(owner_lock) = home.try_lock()? else { return Ok(None) };
        log::redirect_to_file(&home.log()).map_err(failed)?;
        let idle_limit = self.idle_seconds.map(Duration::from_secs);
        let note = |text: &str| {
            info!("{text}");
            report(directory::NOTE, text);
        };
        let server = Server::start(
            owner_lock,
            &ServerOptions {
                script: self.mqsc.clone(),
                idle_limit,
                no_autostart: self.hold_back,
                ..ServerOptions::default()
            },
            note,
        );
        let server = server.inspect_err(|failure| error!("it cannot start: {}", failure.cause));
        server.map(Some).map_err(|failure| Exit::new(status::FAILED, failure.cause))
    }
}

fn keep_files_private() {
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o077));
}

/// Reports on standard output to the process that started the server, which may have exited.
fn report(word: &str, text: &str) {
    let lines: String = text.split('\n').map(|line| format!("{word}{line}\n")).collect();
    let _ = io::stdout().write_all(lines.as_bytes());
}
