//! What the command line says about a server.

use std::path::PathBuf;
use std::time::Duration;

use crate::web;

#[derive(Default)]
pub struct ServerOptions {
    pub script: Option<PathBuf>,
    /// Define whichever of the objects for developers are missing.
    pub developer_objects: bool,
    /// `HOST:PORT` to listen on, besides any LISTENER objects.
    pub listen: Option<String>,
    /// Where and how to serve the console and the HTTP API.
    pub http: Option<web::WebOptions>,
    /// Do not start any listener or service automatically.
    pub no_autostart: bool,
    /// End after this long without a connection or a listener.
    pub idle_limit: Option<Duration>,
}
