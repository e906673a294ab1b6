//! MQSC into a real engine, and the other text that administrators write. The first byte says which.

#![no_main]

use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::{env, fs};

use openmqi_admin::{NamePattern, mqsc};
use openmqi_client::Network;
use openmqi_fuzz::{FuzzedQueueManager, Input, samples, target};
use openmqi_model::{Message, Name};
use openmqi_protocol::distinguished_name::PeerPattern;

target!(
    run,
    seeds,
    "DEFINE ALTER DELETE DISPLAY SET CLEAR START STOP REPLACE LIKE( WHERE( ALL FORCE TYPE( ACTION(REMOVE) (*) ('') \
     '' EQ NE LT GE LK NL CT EX CTG EXG 999999999 -1 2147483647 QMSTATUS PUBSUB LSSTATUS SVSTATUS SUBID( END é"
);

fn run(mut input: Input) {
    let kind = input.byte();
    let text = String::from_utf8_lossy(input.0);
    match kind {
        b'J' => dumped_message(input.0),
        b'T' => channel_table(input.0),
        b'S' => server_setting(&text),
        b'P' => drop(PeerPattern::parse(&input.line()).map(|pattern| pattern.matches(&input.line()))),
        b'C' => {
            let (start, _) = mqsc::complete(&text, |_| vec!["Q".into(), "it's".into()]);
            assert!(text.is_char_boundary(start));
            mqsc::whole_commands(&text);
            mqsc::may_hold_secret(&text);
        }
        _ => script(input.0, kind == b'D'),
    }
}

fn script(script: &[u8], dumps: bool) {
    let mut manager = FuzzedQueueManager::start();
    mqsc::run(script, io::sink(), &mqsc::ScriptOptions::default(), |command| manager.execute(command)).unwrap();
    if dumps {
        let before = dump(&mut manager, false);
        openmqi_fuzz::commands(&before);
        assert_eq!(dump(&mut manager.restart(), false), before, "a restart changed a definition");
    }
}

fn dump(manager: &mut FuzzedQueueManager, all_attributes: bool) -> String {
    let (kinds, names) = (mqsc::configurable_kinds(), NamePattern::any());
    let dump = mqsc::ConfigurationDump { kinds, names, all_attributes, one_line: true };
    dump.run(|command| manager.execute(command)).unwrap().script
}

fn dumped_message(line: &[u8]) {
    let Ok(Ok(message)) = serde_json::from_slice(line).map(|value| Message::from_json(&value)) else { return };
    let again = serde_json::from_str(&message.to_json().to_string()).unwrap();
    assert_eq!(Message::from_json(&again), Ok(message));
}

/// Finding channels dials none of them.
fn channel_table(table: &[u8]) {
    // SAFETY: the name is a C string, and nothing else owns the new descriptor.
    let mut file = unsafe { fs::File::from_raw_fd(libc::memfd_create(c"table".as_ptr(), 0)) };
    file.write_all(table).unwrap();
    let _ = Network::find(Name::new("QM"), None, Some(format!("/proc/self/fd/{}", file.as_raw_fd())));
}

fn server_setting(value: &str) {
    // SAFETY: no other thread reads the environment.
    unsafe { env::set_var("MQSERVER", value.replace('\0', "")) };
    let _ = Network::find(Name::BLANK, None, None);
    // SAFETY: as above.
    unsafe { env::remove_var("MQSERVER") };
}

fn seeds() -> Vec<Vec<u8>> {
    let table = r#"T{"channel": [{"name": "C", "general": {"maximumMessageLength": 1},
        "clientConnection": {"queueManager": "QM", "connection": [{"host": "h", "port": 1}]},
        "connectionManagement": {"heartbeatInterval": 1, "defaultReconnect": "yes"},
        "transmissionSecurity": {"cipherSpecification": "ANY"}}]}"#;
    let others = [table, "SC/TCP/h(1),::1", "PCN=a*, O=\"b,c\"\nCN=ab,O=b\\,c", "CDEFINE QL(Q) +\n MAXD"];
    let mut seeds = Vec::from(others.map(String::from));
    seeds.extend(samples::messages().iter().map(|message| format!("J{}", message.to_json())));
    seeds.extend([format!("D{}", samples::COMMANDS), " * note\ndef ql('a') +\n descr('b-\n c'); end".into()]);
    // Every attribute of every kind of object.
    let definitions = dump(&mut FuzzedQueueManager::start(), true);
    let lines = [samples::COMMANDS, samples::DISPLAYS, &definitions].into_iter().flat_map(str::lines);
    seeds.extend(lines.map(|line| format!(" {line}")));
    seeds.into_iter().map(String::into_bytes).collect()
}
