//! Scripts as editors save them.

use crate::{QueueManager, ends, text_of_success};

const CLEAN: &str = "* Orders\nDEFINE QLOCAL(ORDERS) REPLACE +\n  DESCR('café')\nDISPLAY QLOCAL(ORDERS) DESCR\n";

#[test]
fn a_script_gives_the_same_output_however_it_was_saved() {
    let queue_manager = QueueManager::start();
    let expected = queue_manager.mqsc(CLEAN);
    assert!(expected.contains("DESCR(café)"), "{expected}");
    let marked = format!("\u{FEFF}{CLEAN}");
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.replace('\n', "\r\n").encode_utf16().flat_map(order).collect();
    let scripts: [(&str, Vec<u8>); 8] = [
        ("NEL", CLEAN.replace('\n', "\u{85}").into()),
        ("CRLF", CLEAN.replace('\n', "\r\n").into()),
        ("byte-order mark", marked.clone().into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        ("tabs", CLEAN.replace(' ', "\t").into()),
        ("blanks after +", CLEAN.replace('+', "+  \t").into()),
        ("no final newline", CLEAN.trim_end().into()),
    ];
    for (name, script) in scripts {
        assert_eq!(queue_manager.mqsc(script), expected, "{name}");
    }
}

#[test]
fn a_password_is_the_same_however_it_was_saved() {
    let queue_manager = QueueManager::start();
    let utf16 = "\u{FEFF}sésame\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in ["\u{FEFF}sésame\r\n".into(), Vec::from("sésame\u{85}"), utf16] {
        text_of_success(queue_manager.feed(&["user", "add", "ann", "-g", "mqm"], saved));
        let output = queue_manager.feed(&["runmqsc", "-u", "ann"], "sésame\nPING QMGR\n");
        assert!(text_of_success(output).contains("AMQ8415I"));
    }
    ends(&queue_manager.feed(&["user", "add", "ann"], "x".repeat(2000)), 1, &["longer than 1024 bytes"]);
}

#[test]
fn a_script_that_is_only_checked_does_not_echo_the_password() {
    let output = QueueManager::start().feed(&["runmqsc", "-v", "-u", "ann"], "secret\nPING QMGR\n");
    assert!(!text_of_success(output).to_lowercase().contains("secret"));
}

#[test]
fn curly_quotes_are_named() {
    let output = QueueManager::start().try_mqsc(CLEAN.replace("'café'", "‘café’"));
    assert_eq!(output.status.code(), Some(10));
    assert!(String::from_utf8_lossy(&output.stdout).contains("‘ is a curly quote (U+2018)"), "{output:?}");
}
