//! The command server: when its replies appear, and which requests and logins have no authority.

use super::many_replies::header_of;
use super::{HostRig, start};
use crate::host::tests::rig::{COMMANDS, creation, put_request};
use openmqi_abi::*;
use openmqi_engine::{Keep, Principal};
use openmqi_journal::FakeDisk;
use openmqi_protocol::{Connect, GetOptions as G, Login, PutOptions as P, PutTarget, Request};

fn was_created(rig: &mut HostRig) -> bool {
    rig.command("DISPLAY QLOCAL(NEW)").is_ok()
}

#[test]
fn reply_appears_only_once_the_change_is_durable() {
    let disk = FakeDisk::default();
    let mut rig = start(&disk);
    let (commands, replies) = (rig.join(COMMANDS), rig.join("Q"));
    rig.wait(replies, MQWI_UNLIMITED);
    let request = put_request(PutTarget::Handle(commands.handle), creation(MQPER_NOT_PERSISTENT), P::empty());
    rig.backend.submit(commands.id, request);
    assert_eq!(rig.reply(replies.id), None);
    rig.backend.flush().unwrap();
    assert!(matches!(rig.reply(replies.id), Some(Ok(_))));
    assert!(was_created(&mut start(&disk.crash())));
}

#[test]
fn a_connection_opened_before_its_user_was_removed_cannot_log_in() {
    let folder = tempfile::tempdir().unwrap();
    let data = crate::directory::DataDirectory::at(folder.path()).unwrap();
    let home = data.create(openmqi_model::Name::new("QM"), false, |_| Ok(())).unwrap().unwrap();
    let mut host = start(&FakeDisk::default()).backend;
    host.users = crate::directory::Users::of(&home);
    host.users.add("ada", &[], b"secret").unwrap();
    host.arrive(&Principal::default());
    let login = Some(Login { user: "ada".into(), password: "secret".into() });
    let connect = Request::Connect(Connect { login, ..Connect::default() }.into());
    assert!(host.password_check(&connect).unwrap().1.passes());
    host.users.remove("ada").unwrap();
    assert!(!host.password_check(&connect).unwrap().1.passes());
}

#[test]
fn requests_wait_while_gets_are_disabled() {
    let mut rig = start(&FakeDisk::default());
    rig.command(&format!("ALTER QLOCAL({COMMANDS}) GET(DISABLED)")).unwrap();
    let commands = rig.join(COMMANDS);
    rig.put(commands, creation(MQPER_PERSISTENT), P::empty()).unwrap();
    rig.backend.depart(commands.id);
    assert!(!was_created(&mut rig));
    rig.command(&format!("ALTER QLOCAL({COMMANDS}) GET(ENABLED)")).unwrap();
    assert!(was_created(&mut rig));
}

#[test]
fn request_from_before_a_restart_is_served_with_the_authority_that_it_had() {
    for (persistence, is_clean) in [(MQPER_PERSISTENT, false), (MQPER_NOT_PERSISTENT, true)] {
        for (user, is_allowed) in [("mqm", true), ("guest", false)] {
            let disk = FakeDisk::default();
            let mut rig = start(&disk);
            for line in [
                "SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('guest') AUTHADD(CONNECT)",
                "SET AUTHREC OBJTYPE(QUEUE) PROFILE('**') PRINCIPAL('guest') AUTHADD(ALLMQI)",
                &format!("ALTER QLOCAL({COMMANDS}) GET(DISABLED)"),
            ] {
                rig.command(line).unwrap();
            }
            let id = rig.backend.arrive(&Principal { user: user.into(), ..Principal::default() });
            rig.call(id, Request::Connect(Box::default())).unwrap();
            let commands = rig.open(id, COMMANDS).unwrap();
            rig.put(commands, creation(persistence), P::empty()).unwrap();
            if is_clean {
                rig.backend.stop(Keep::Everything, |_| {}).unwrap();
            }

            let mut rig = start(&disk.crash());
            rig.command(&format!("ALTER QLOCAL({COMMANDS}) GET(ENABLED)")).unwrap();
            let replies = rig.join("Q");
            let reason = header_of(&rig.get(replies, G::empty()).unwrap()).Reason;
            assert_eq!(reason, if is_allowed { MQRC_NONE } else { MQRC_NOT_AUTHORIZED });
            assert_eq!(was_created(&mut rig), is_allowed);
        }
    }
}

#[test]
fn publication_is_no_command_after_a_restart_either() {
    let disk = FakeDisk::default();
    let mut rig = start(&disk);
    rig.command("ALTER QMGR DEADQ(Q)").unwrap();
    rig.command(&format!("ALTER QLOCAL({COMMANDS}) GET(DISABLED)")).unwrap();
    rig.command(&format!("DEFINE SUB(S) TOPICSTR('t') DEST({COMMANDS})")).unwrap();
    let id = rig.connect();
    (0..2).for_each(|_| rig.publish(id, "t", creation(MQPER_PERSISTENT), P::empty()).unwrap());

    let mut rig = start(&disk.crash());
    rig.command(&format!("ALTER QLOCAL({COMMANDS}) GET(ENABLED)")).unwrap();
    let letters = rig.join("Q");
    for _ in 0..2 {
        assert_eq!(rig.get(letters, G::empty()).unwrap().descriptor.data.format.0, *MQFMT_DEAD_LETTER_HEADER);
    }
    assert!(!was_created(&mut rig));
}

#[test]
fn publication_is_never_a_command_even_if_dead_letters_come_back() {
    let mut rig = start(&FakeDisk::default());
    rig.command(&format!("ALTER QMGR DEADQ({COMMANDS})")).unwrap();
    rig.command(&format!("DEFINE SUB(S) TOPICSTR('t') DEST({COMMANDS})")).unwrap();
    let commands = rig.join(COMMANDS);
    rig.publish(commands.id, "t", creation(MQPER_NOT_PERSISTENT), P::empty()).unwrap();
    assert_eq!(rig.depth(commands), 0);
    assert!(!was_created(&mut rig));
}
