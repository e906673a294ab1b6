//! Where a client's channels come from: the program, `MQSERVER`, or a channel table.

use super::channel::{Channel, Reconnect};
use super::table;
use openmqi_abi::{Failure, Reason};
use openmqi_model::Name;

/// How to connect over the network.
#[derive(Clone, Debug)]
pub struct Network {
    pub channels: Vec<Channel>,
    /// Blank for whichever answers.
    pub queue_manager: Name,
    pub key_repository: String,
    /// `None` to do as the channel says.
    pub reconnect: Option<Reconnect>,
}

impl Network {
    /// By the program's own channel, else `MQSERVER`, else a channel table. `None` if there is none of them.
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
