//! Where a client's channels come from: the program, `MQSERVER`, or a channel table.

use super::channel::{Channel, Reconnect};
use super::table;
use crate::settings::choice;
use openmqi_abi::{Failure, Reason};
use openmqi_model::Name;
use openmqi_runtime::directory::DataDirectory;

/// How to connect over the network.
#[derive(Clone, Debug)]
pub struct Network {
    pub channels: Vec<Channel>,
    /// Blank for whichever queue manager answers.
    pub queue_manager: Name,
    pub key_repository: String,
    /// `None` to do as the channel says.
    pub reconnect: Option<Reconnect>,
}

/// The kind of connection that a program's options and library ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binding {
    Local,
    Client,
    Unspecified,
}

impl Network {
    /// How to connect over the network, or `None` for a local connection.
    ///
    /// The binding decides first, then the program's own channel, then MQ_CONNECT_TYPE. Failing those, a local queue
    /// manager that exists goes before the client's settings, and those before making one on demand.
    pub fn choose(
        binding: Binding,
        name: Name,
        own: Option<Channel>,
        table_url: Option<String>,
    ) -> Result<Option<Self>, Failure> {
        let connect_type = choice("MQ_CONNECT_TYPE", &["CLIENT", "LOCAL", "STANDARD", "FASTPATH"])?;
        let must_be_client = binding == Binding::Client || connect_type == Some("CLIENT");
        let exists_locally = || DataDirectory::from_environment().and_then(|directory| directory.find(name)).is_ok();
        if binding == Binding::Local || !must_be_client && own.is_none() && (connect_type.is_some() || exists_locally())
        {
            return Ok(None);
        }
        match Self::find(name, own, table_url)? {
            None if must_be_client => {
                Err(Reason::Q_MGR_NAME_ERROR.because("a client connection needs an MQCD, MQSERVER or a channel table"))
            }
            found => Ok(found),
        }
    }

    /// Uses the program's own channel, else `MQSERVER`, else a channel table. `None` if there is none of them.
    pub fn find(name: Name, own: Option<Channel>, table_url: Option<String>) -> Result<Option<Self>, Failure> {
        let setting = |name| openmqi_system::setting(name).map(|value| value.to_string_lossy().into_owned());
        let in_folder =
            || Some(format!("{}/{}", setting("MQCHLLIB")?, setting("MQCHLTAB").unwrap_or("AMQCLCHL.TAB".into())));
        let channels = match (own, setting("MQSERVER")) {
            (Some(own), _) => vec![own],
            (None, Some(server)) => vec![parse_server(&server)?],
            (None, None) => match table_url.or_else(|| setting("MQCCDTURL")).or_else(in_folder) {
                Some(url) => table::channels_for(&url, name.text().trim_start_matches('*'))?,
                None => return Ok(None),
            },
        };
        let queue_manager = if name.0[0] == b'*' { Name::BLANK } else { name };
        Ok(Some(Self {
            channels,
            queue_manager,
            key_repository: setting("MQSSLKEYR").unwrap_or_default(),
            reconnect: None,
        }))
    }
}

fn parse_server(value: &str) -> Result<Channel, Failure> {
    // A channel's name may have slashes of its own.
    match value.to_ascii_uppercase().rfind("/TCP/") {
        Some(at) => Channel::new(&value[..at], &value[at + "/TCP/".len()..]),
        None => Err(Reason::Q_MGR_NAME_ERROR
            .because(format!("MQSERVER is '{value}', which is not like CHANNEL/TCP/host(1414)"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_setting_gives_a_channel_and_its_addresses() {
        let channel = parse_server("A/B/tcp/one(1), two ,::1(3)").unwrap();
        assert_eq!(channel.name, "A/B");
        assert_eq!(channel.addresses, [("one".into(), 1), ("two".into(), 1414), ("::1".into(), 3)]);
        for bad in ["A", "A/LU62/x", "A/TCP/", "A/TCP/x(", "A/TCP/x(70000)", "A/TCP/x,"] {
            assert!(parse_server(bad).is_err(), "{bad}");
        }
    }
}
