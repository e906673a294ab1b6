//! What the command line says about a server.

use std::path::PathBuf;
use std::time::Duration;

use crate::web;

#[derive(Default)]
pub struct Options {
    pub script: Option<PathBuf>,
    /// Define whichever of the objects for developers are missing.
    pub developer_objects: bool,
    /// `HOST:PORT` to listen on, besides any LISTENER objects.
    pub listen: Option<String>,
    /// Where and how to serve the console and the HTTP API.
    pub http: Option<web::WebOptions>,
    /// Start no listener or service by itself.
    pub hold_back: bool,
    /// End after this long without a connection or a listener.
    pub idle_limit: Option<Duration>,
}
