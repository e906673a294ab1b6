//! The definition of a client-connection channel.

use openmqi_abi::Failure;
use openmqi_model::Name;
use openmqi_protocol::ClientDetails;
use openmqi_protocol::channel::addresses_in;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reconnect {
    #[default]
    Never,
    ToAny,
    ToSameQueueManager,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    pub name: String,
    /// Hosts and ports, tried in order.
    pub addresses: Vec<(String, u16)>,
    /// SSLCIPH: empty for no TLS.
    pub cipher: String,
    /// SSLPEER: empty for any.
    pub peer_name: String,
    /// CERTLABL: empty for the key repository's first key.
    pub label: String,
    /// Whether the key exchange must be a post-quantum one.
    pub quantum_safe: bool,
    /// Seconds; 0 for none.
    pub heartbeat: u32,
    pub max_length: u32,
    pub reconnect: Reconnect,
}

impl Channel {
    /// `connection_name` is like `host(1414),other`.
    pub fn new(name: &str, connection_name: &str) -> Result<Self, Failure> {
        Ok(Self::at(name, addresses_in(connection_name)?))
    }

    pub(super) fn at(name: &str, addresses: Vec<(String, u16)>) -> Self {
        let (cipher, peer_name, max_length) = (String::new(), String::new(), openmqi_model::MAX_LENGTH as u32);
        Self {
            name: name.to_owned(),
            addresses,
            cipher,
            peer_name,
            label: String::new(),
            quantum_safe: false,
            heartbeat: 1,
            max_length,
            reconnect: Reconnect::Never,
        }
    }

    pub(super) fn details(&self, queue_manager: Name) -> ClientDetails {
        let user = openmqi_system::user_name(rustix::process::geteuid().as_raw());
        ClientDetails {
            channel: self.name.clone(),
            queue_manager,
            user,
            heartbeat: self.heartbeat,
            max_length: self.max_length,
        }
    }
}
