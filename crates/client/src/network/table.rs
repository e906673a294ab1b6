//! Channel tables in JSON.

use serde_json::Value;

use super::channel::{Channel, Reconnect};
use openmqi_abi::{Failure, Reason};
use openmqi_protocol::channel::DEFAULT_PORT;
use openmqi_system::text::{self, NEXT_LINE};

const MAX_TABLE: usize = 8 << 20;

/// The table's channels for a queue manager or a group of them, in order of name.
pub(super) fn channels_for(url: &str, queue_manager: &str) -> Result<Vec<Channel>, Failure> {
    let unusable = |why: String| Reason::CCDT_URL_ERROR.because(format!("the channel table {url} {why}"));
    let path = url.strip_prefix("file://").or_else(|| url.strip_prefix("file:")).unwrap_or(url);
    if path.contains("://") {
        return Err(unusable("is not a file; openmqi fetches nothing".into()));
    }
    let bytes =
        text::read_file(path.as_ref(), MAX_TABLE).map_err(|error| unusable(format!("cannot be read: {error}")))?;
    parse(&bytes, queue_manager).map_err(unusable).and_then(|channels| match channels.is_empty() {
        true => {
            Err(Reason::Q_MGR_NAME_ERROR
                .because(format!("the channel table {url} has no channel for '{queue_manager}'")))
        }
        false => Ok(channels),
    })
}

fn parse(bytes: &[u8], queue_manager: &str) -> Result<Vec<Channel>, String> {
    let unreadable = |error: &dyn std::fmt::Display| {
        format!("is not JSON in UTF-8 or UTF-16, which is the only form that openmqi reads: {error}")
    };
    let (text, false) = text::decode(bytes) else { return Err(unreadable(&"some of its bytes are not text")) };
    // JSON does not count NEL as white space, and no value that is used here can have one.
    let table: Value = serde_json::from_str(&text.replace(NEXT_LINE, " ")).map_err(|error| unreadable(&error))?;
    let entries = table["channel"].as_array().ok_or("has no list named \"channel\"")?;
    let is_wanted =
        |entry: &&Value| entry["clientConnection"]["queueManager"].as_str().unwrap_or_default() == queue_manager;
    let mut channels = entries.iter().filter(is_wanted).map(channel).collect::<Result<Vec<_>, _>>()?;
    channels.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(channels)
}

fn channel(entry: &Value) -> Result<Channel, String> {
    let name = entry["name"].as_str().ok_or("has a channel with no name")?;
    let wrong = |path: &str| format!("has a wrong or unsupported {} in {name}", path[1..].replace('/', "."));
    let text = |path| entry.pointer(path).map_or(Ok(""), |value| value.as_str().ok_or_else(|| wrong(path)));
    let number = |path, default| {
        entry
            .pointer(path)
            .map_or(Ok(default), |value| value.as_u64().and_then(|it| it.try_into().ok()).ok_or_else(|| wrong(path)))
    };
    let address = |place: &Value| {
        let port = place.get("port").map_or(Some(DEFAULT_PORT), |port| port.as_u64()?.try_into().ok())?;
        Some((place["host"].as_str()?.to_owned(), port))
    };
    let list = "/clientConnection/connection";
    let addresses = entry
        .pointer(list)
        .and_then(Value::as_array)
        .and_then(|all| all.iter().map(address).collect::<Option<Vec<_>>>());
    let defaults = Channel::at(name, addresses.filter(|all| !all.is_empty()).ok_or_else(|| wrong(list))?);
    for refused in ["/exits/security/name", "/exits/send/0/name", "/exits/receive/0/name"] {
        if !text(refused)?.is_empty() {
            return Err(wrong(refused));
        }
    }
    let reconnection = "/connectionManagement/defaultReconnect";
    Ok(Channel {
        cipher: text("/transmissionSecurity/cipherSpecification")?.to_owned(),
        peer_name: text("/transmissionSecurity/certificatePeerName")?.to_owned(),
        label: text("/transmissionSecurity/certificateLabel")?.to_owned(),
        heartbeat: number("/connectionManagement/heartbeatInterval", defaults.heartbeat)?,
        max_length: number("/general/maximumMessageLength", 4 << 20)?,
        reconnect: match text(reconnection)? {
            "" | "no" | "disabled" => Reconnect::Never,
            "yes" => Reconnect::ToAny,
            "queueManager" => Reconnect::ToSameQueueManager,
            _ => return Err(wrong(reconnection)),
        },
        ..defaults
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(more: &str) -> Vec<u8> {
        let place = r#""clientConnection": {"queueManager": "QM1", "connection": [{"host": "h"}]}"#;
        format!(r#"{{"channel": [{{"name": "B", {place}}}, {{"name": "A", {place} {more}}}]}}"#).into_bytes()
    }

    #[test]
    fn a_table_gives_the_named_queue_managers_channels_in_order() {
        let channels = parse(&table(r#", "transmissionSecurity": {"cipherSpecification": "ANY"}"#), "QM1").unwrap();
        let seen: Vec<_> = channels.iter().map(|it| (&*it.name, &*it.cipher, it.addresses[0].1)).collect();
        assert_eq!(seen, [("A", "ANY", 1414), ("B", "", 1414)]);
        assert_eq!(parse(&table(""), "QM2"), Ok(Vec::new()));
    }

    #[test]
    fn a_table_is_the_same_however_it_was_saved() {
        let (file, clean) = (tempfile::NamedTempFile::new().unwrap(), String::from_utf8(table("\n")).unwrap());
        let utf16 = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [format!("\u{FEFF}{clean}").into_bytes(), clean.replace('\n', NEXT_LINE).into_bytes(), utf16] {
            std::fs::write(&file, saved).unwrap();
            assert_eq!(channels_for(file.path().to_str().unwrap(), "QM1").ok(), parse(clean.as_bytes(), "QM1").ok());
        }
        assert!(channels_for("/dev/zero", "QM1").unwrap_err().cause.contains("longer than 8388608 bytes"));
    }

    #[test]
    fn what_cannot_be_honoured_is_named() {
        for (more, named) in [
            (r#", "exits": {"security": {"name": "x"}}"#, "exits.security.name"),
            (r#", "general": {"maximumMessageLength": "big"}"#, "general.maximumMessageLength"),
            (",", "not JSON"),
        ] {
            assert!(parse(&table(more), "QM1").unwrap_err().contains(named), "{more}");
        }
    }
}
