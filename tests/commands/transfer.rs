//! `openmqi dump` and `load`.

use serde_json::{Value, json};

use super::{QueueManager, text_of_success};

fn property(name: &str, kind: &str, value: Value) -> Value {
    json!({"name": name, "type": kind, "value": value, "Support": 1, "Context": 0, "CopyOptions": 22})
}

#[test]
fn every_field_and_property_survives_a_move() {
    let queue_manager = QueueManager::start();
    queue_manager.mqsc("DEFINE QLOCAL(A)\nDEFINE QLOCAL(B)\nALTER QMGR MAXUMSGS(2)");
    let message = json!({
        "MQMD": {
            "Report": 64, "MsgType": 2, "Expiry": -1, "Feedback": 65536, "Encoding": 785, "CodedCharSetId": 1047,
            "Format": "MINE", "Priority": 7, "Persistence": 1, "MsgId": "01".repeat(24), "CorrelId": "A2".repeat(24),
            "BackoutCount": 0, "ReplyToQ": "R", "ReplyToQMgr": "FAR", "UserIdentifier": {"hex": "C1C2"},
            "AccountingToken": "03".repeat(32), "ApplIdentityData": " id", "PutApplType": 2, "PutApplName": "é",
            "PutDate": "19991231", "PutTime": "23595999", "ApplOriginData": "o", "GroupId": "04".repeat(24),
            "MsgSeqNumber": 3, "Offset": 8, "MsgFlags": 10, "OriginalLength": 4,
        },
        "properties": [
            property("usr.a", "null", Value::Null),
            property("usr.b", "boolean", true.into()),
            property("usr.c", "bytes", "00FF".into()),
            property("usr.d", "int8", (-128).into()),
            property("usr.e", "int64", i64::MAX.into()),
            property("usr.f", "float32", "0.1".into()),
            property("usr.g", "float64", "-Infinity".into()),
            property("mcd.Msd", "string", "two\nlines".into()),
        ],
        "body": {"hex": "00C1FF0A"},
    });
    let lines = format!("{message}\n").repeat(5);
    text_of_success(queue_manager.feed(&["load", "A"], format!("\u{feff}{}\n", lines.replace('\n', "\r\n"))));
    assert_eq!(queue_manager.succeed(&["dump", "A"]), lines);

    let file = queue_manager.data.path().join("a.jsonl");
    let remove = ["dump", "A", "--remove", "-o", file.to_str().unwrap()];
    queue_manager.succeed(&remove);
    assert!(!queue_manager.command(&remove).output().unwrap().status.success(), "the file was overwritten");
    queue_manager.succeed(&["load", "B", file.to_str().unwrap()]);
    assert_eq!([queue_manager.succeed(&["dump", "A"]), queue_manager.succeed(&["dump", "B"])], ["", &lines]);
}

#[test]
fn a_bad_line_is_named_and_its_unit_of_work_backed_out() {
    let queue_manager = QueueManager::start();
    queue_manager.mqsc("DEFINE QLOCAL(Q)");
    for (line, complaint) in [
        ("{", "not JSON"),
        ("[]", "not a JSON object"),
        (r#"{"Body": "x"}"#, "\"Body\""),
        (r#"{"body": {"hex": "ABC"}}"#, "hexadecimal"),
        (r#"{"MQMD": {"Prio": 1}}"#, "no such field"),
        (r#"{"MQMD": {"Priority": 4294967296}}"#, "32 bits"),
        (r#"{"MQMD": {"Format": "NINE BYTE"}}"#, "longer than 8"),
        (r#"{"MQMD": {"Expiry": 0}}"#, "Expiry cannot be 0"),
        (r#"{"properties": [{"name": "a b", "type": "null"}]}"#, "blank"),
        (r#"{"properties": [{"name": "a", "type": "string", "value": 1}]}"#, "not of its type"),
    ] {
        let output = queue_manager.feed(&["load", "Q"], format!("{{}}\n{line}\n"));
        let text = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && text.contains("line 2: ") && text.contains(complaint), "{text}");
    }
    assert_eq!(queue_manager.succeed(&["dump", "Q"]), "");
}

#[test]
fn a_load_that_fills_the_queue_can_be_taken_up_again() {
    let queue_manager = QueueManager::start();
    queue_manager.mqsc("DEFINE QLOCAL(Q) MAXDEPTH(3)\nALTER QMGR MAXUMSGS(2)");
    let lines: String = (0..5).map(|number| format!("{{\"body\": \"{number}\"}}\n")).collect();
    let text = String::from_utf8(queue_manager.feed(&["load", "Q"], &lines).stderr).unwrap();
    assert!(text.contains("MAXDEPTH(3)") && text.contains("--skip 2"), "{text}");
    queue_manager.mqsc("ALTER QLOCAL(Q) MAXDEPTH(5)");
    text_of_success(queue_manager.feed(&["load", "Q", "--skip", "2"], &lines));
    let dumped = queue_manager.succeed(&["dump", "Q"]);
    let bodies: Vec<_> =
        dumped.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["body"].take()).collect();
    assert_eq!(bodies, ["0", "1", "2", "3", "4"]);
}
