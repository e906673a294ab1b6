//! MAXMEM: whatever a connection asks for more and more of, it is refused, and the rest goes on.

use super::rig::*;
use super::virtual_time::{Virtual, start};
use crate::ConnectionId;
use openmqi_abi::*;
use openmqi_model::{Message, Name, Property, PropertyValue};
use openmqi_protocol::*;

const FULL: Reason = Reason::STORAGE_NOT_AVAILABLE;
pub(super) const LIMIT: usize = 2 << 20;
const RESERVE: usize = 4 << 20;

pub(super) type Qm = Rig<Virtual>;

pub(super) fn small() -> Qm {
    let mut rig = start();
    for line in [
        "ALTER QMGR MAXMEM(2) MAXHANDS(999999999) MAXUMSGS(999999999)",
        "ALTER QLOCAL(Q) MAXDEPTH(999999999)",
        "DEFINE QLOCAL(OTHER) MAXDEPTH(999999999)",
        "DEFINE QMODEL(LASTING) DEFTYPE(PERMDYN)",
    ] {
        rig.command(line).unwrap();
    }
    rig
}

pub(super) fn used(rig: &Qm) -> usize {
    rig.backend.engine.ledger().used()
}

pub(super) fn sized(length: usize) -> Message {
    message(vec![0; length])
}

/// Repeats a step until it is refused, which must be for memory, and gives the number of successes.
#[track_caller]
pub(super) fn until_full(mut step: impl FnMut(usize) -> Outcome) -> usize {
    let (count, reason) = (0..200_000).find_map(|count| Some((count, step(count).err()?))).expect("never refused");
    assert_eq!(reason, FULL, "after {count}");
    count
}

pub(super) fn open_as(rig: &mut Qm, id: ConnectionId, name: &str, selector: &str) -> Outcome<Open> {
    let (name, dynamic_name, selector) = (Name::new(name), Name::new("D.*"), selector.into());
    let object = Box::new(ObjectDescriptor { object_type: MQOT_Q, name, dynamic_name, selector, ..Default::default() });
    let (handle, options) = (rig.new_handle(), OpenOptions::INPUT_SHARED | OpenOptions::BROWSE);
    rig.call(id, Request::Open { handle, object, options }).map(|_| Open { id, handle })
}

pub(super) fn subscribe(rig: &mut Qm, id: ConnectionId, name: &str, topic: &str) -> Outcome<Subscriber> {
    rig.subscribe(id, subscription(name, topic, SubscribeOptions::CREATE))
}

type Growth = fn(&mut Qm, Open, usize) -> Outcome;

/// Gives the ways to use more and more memory, each with the number of reserves that it may take.
pub(super) fn kinds_of_growth() -> [(&'static str, usize, Growth); 19] {
    [
        ("messages", 0, |rig, q, _| rig.put(q, sized(10_000), PutOptions::empty())),
        ("empty messages", 0, |rig, q, _| rig.put(q, sized(0), PutOptions::empty())),
        ("uncommitted", 0, |rig, q, _| rig.put(q, persistent(vec![0; 10_000]), PutOptions::SYNCPOINT)),
        ("properties", 0, |rig, q, _| {
            let properties = vec![Property::new("p", PropertyValue::Null); 1000];
            rig.put(q, Message { properties, ..sized(0) }, PutOptions::empty())
        }),
        ("segments", 0, |rig, q, _| {
            rig.command("ALTER QLOCAL(Q) MAXMSGL(16)").unwrap();
            let mut whole = sized(16_000);
            whole.descriptor.group.flags = MQMF_SEGMENTATION_ALLOWED;
            rig.put(q, whole, PutOptions::empty())
        }),
        ("reports", 1, |rig, q, _| {
            let mut asking = sized(10_000);
            (asking.descriptor.report, asking.descriptor.reply_to_queue) = (MQRO_COA_WITH_FULL_DATA, Name::new("Q"));
            rig.put(q, asking, PutOptions::empty())
        }),
        ("streamed copies", 1, |rig, q, _| {
            rig.command("ALTER QLOCAL(Q) STREAMQ(OTHER)").unwrap();
            rig.put(q, sized(1000), PutOptions::empty())
        }),
        ("fan-out", 0, |rig, q, count| match count {
            ..50 => subscribe(rig, q.id, "", "t").map(drop),
            _ => rig.publish(q.id, "t", sized(0), PutOptions::empty()),
        }),
        ("retained", 0, |rig, q, count| rig.publish(q.id, &count.to_string(), sized(1000), PutOptions::RETAIN)),
        ("uncommitted retained", 0, |rig, q, _| {
            rig.publish(q.id, "t", sized(1000), PutOptions::RETAIN | PutOptions::SYNCPOINT)
        }),
        ("replays", 0, |rig, q, count| match count {
            0 => rig.publish(q.id, "t", sized(100_000), PutOptions::RETAIN),
            _ => subscribe(rig, q.id, "", "t").map(drop),
        }),
        ("subscriptions", 0, |rig, q, _| subscribe(rig, q.id, "", "t").map(drop)),
        ("deep subscriptions", 0, |rig, q, count| {
            let made = subscribe(rig, q.id, &count.to_string(), &format!("{count}{}", "/".repeat(500)))?;
            rig.close(made.subscription).and_then(|()| rig.close(made.queue))
        }),
        ("permanent queues", 0, |rig, q, _| open_as(rig, q.id, "LASTING", "").and_then(|made| rig.close(made))),
        ("temporary queues", 1, |rig, q, _| open_as(rig, q.id, "SYSTEM.DEFAULT.MODEL.QUEUE", "").map(drop)),
        ("handles", 0, |rig, q, _| rig.open(q.id, "Q").map(drop)),
        ("selectors", 1, |rig, q, _| open_as(rig, q.id, "Q", &format!("{}a = 1", "a + ".repeat(2000))).map(drop)),
        ("selectors on a deep queue", 1, |rig, q, count| match count {
            ..2000 => rig.put(q, sized(0), PutOptions::empty()),
            _ => open_as(rig, q.id, "Q", "a = 1").map(drop),
        }),
        ("marks", 1, |rig, q, count| match count {
            ..1000 => rig.put(q, sized(0), PutOptions::empty()),
            _ => {
                let (marker, options) =
                    (rig.open(q.id, "Q")?, GetOptions::BROWSE_NEXT | GetOptions::MARK_BROWSE_HANDLE);
                (0..1000).try_for_each(|_| rig.get(marker, options).map(drop))
            }
        }),
    ]
}

#[test]
fn every_kind_of_growth_is_refused_and_the_rest_goes_on() {
    for (name, reserves, grow) in kinds_of_growth() {
        let mut rig = small();
        let (other, greedy) = (rig.join("OTHER"), rig.join("Q"));
        rig.put(other, message("kept"), PutOptions::empty()).unwrap();
        assert!(until_full(|count| grow(&mut rig, greedy, count)) > 1, "{name}");
        // A mark is checked only against the account, and the last handle's weight is known only once it is open.
        assert!((LIMIT / 2..=LIMIT + reserves * RESERVE + 1024).contains(&used(&rig)), "{name}: {}", used(&rig));

        let late = rig.join("OTHER");
        for end in [Request::Backout, Request::Commit] {
            assert_eq!(rig.get(late, GetOptions::SYNCPOINT).map(|got| text(&got)), Ok("kept".into()), "{name}");
            rig.call(late.id, end).unwrap();
        }
        for line in ["DEFINE QLOCAL(NEW)", "DISPLAY QLOCAL(*)", "DELETE QLOCAL(NEW)", "ALTER QMGR MAXMEM(64)"] {
            assert_eq!(rig.command(line), Ok(()), "{name}: {line}");
        }
        assert_eq!(grow(&mut rig, greedy, 1 << 20), Ok(()), "{name}");
    }
}

#[test]
fn definitions_end_at_the_last_reserve() {
    for line in [
        "DEFINE QLOCAL(N#)",
        "DEFINE TOPIC(N#) TOPICSTR('#x')",
        "DEFINE NAMELIST(N#) NAMES(A,B)",
        "DEFINE SUB(N#) TOPICSTR('#x') DEST(Q)",
        "SET AUTHREC OBJTYPE(QUEUE) PROFILE(Q) PRINCIPAL('u#') AUTHADD(PUT)",
        "SET CHLAUTH(C#) TYPE(ADDRESSMAP) ADDRESS(*) USERSRC(NOACCESS)",
    ] {
        let mut rig = small();
        until_full(|count| rig.command(&line.replace('#', &count.to_string())));
        assert!((LIMIT + RESERVE..=LIMIT + 2 * RESERVE + 1024).contains(&used(&rig)), "{line}: {}", used(&rig));
        // A script that is run at every start still gets the same answers for objects that exist.
        assert_eq!(rig.command("DEFINE QLOCAL(Q)"), Err(Reason::CF_OBJECT_ALREADY_EXISTS));
        assert_eq!(rig.command("DEFINE QLOCAL(Q) REPLACE"), Ok(()));
    }
}

#[test]
fn the_command_server_answers_when_memory_is_full() {
    let mut rig = small();
    let (other, replies, commands) = (rig.join("OTHER"), rig.join("Q"), rig.join(COMMANDS));
    until_full(|_| rig.put(other, sized(0), PutOptions::empty()));
    rig.put(commands, creation(MQPER_NOT_PERSISTENT), PutOptions::empty()).unwrap();
    assert_eq!(rig.depth(replies), 1);
    rig.join("NEW");
    // Replies that nobody gets end at the first reserve, as they would at MAXDEPTH.
    (0..8000).for_each(|_| _ = rig.put(commands, creation(MQPER_NOT_PERSISTENT), PutOptions::empty()));
    assert!((LIMIT + RESERVE - 10_000..=LIMIT + RESERVE).contains(&used(&rig)));
    rig.command("DEFINE QLOCAL(NEWER)").unwrap();
}

#[test]
fn what_is_freed_in_any_way_leaves_the_account() {
    let mut rig = small();
    let before = used(&rig);
    let q = rig.join("Q");
    let (one, _) = (subscribe(&mut rig, q.id, "", "t").unwrap(), subscribe(&mut rig, q.id, "", "t").unwrap());
    let shared = used(&rig);
    rig.publish(q.id, "t", sized(500_000), PutOptions::RETAIN).unwrap();
    assert!((500_000..505_000).contains(&(used(&rig) - shared)), "a publication counts once");
    rig.get(one.queue, GetOptions::empty()).unwrap();
    let mut brief = sized(1000);
    brief.descriptor.expiry = 1;
    rig.put(q, brief, PutOptions::empty()).unwrap();
    rig.put(q, sized(1000), PutOptions::empty()).unwrap();
    rig.put(q, sized(1000), PutOptions::SYNCPOINT).unwrap();
    rig.pass(1000);
    rig.get(q, GetOptions::BROWSE_NEXT | GetOptions::MARK_BROWSE_HANDLE).unwrap();
    open_as(&mut rig, q.id, "SYSTEM.DEFAULT.MODEL.QUEUE", "a = 1").unwrap();
    rig.backend.depart(q.id);
    for line in ["DEFINE NAMELIST(N)", "DELETE NAMELIST(N)", "CLEAR QLOCAL(Q)", "CLEAR TOPICSTR('t') CLRTYPE(RETAINED)"]
    {
        rig.command(line).unwrap();
    }
    assert_eq!(used(&rig), before);
}

#[test]
fn the_default_follows_the_machine() {
    let mut rig = small();
    rig.backend.engine.fit_to_machine(64 << 30);
    rig.shows("DISPLAY QMSTATUS ALL", "MEMLIMIT(2) MEMUSED(0)");
    rig.command("ALTER QMGR MAXMEM(AUTO)").unwrap();
    rig.shows("DISPLAY QMSTATUS ALL", "MEMLIMIT(32768)");
}

#[test]
fn long_topics_are_remembered_and_shown_only_so_far() {
    let mut rig = small();
    let id = rig.connect();
    for number in 0..1000 {
        rig.publish(id, &format!("{number}{}", "x".repeat(10_000)), sized(0), PutOptions::empty()).unwrap();
    }
    assert!((10..30).contains(&rig.backend.engine.state.recent_topics.at.len()));

    rig.command("ALTER QMGR MAXMEM(64)").unwrap();
    for number in 0..20 {
        let topic = format!("{number}{}{}", "x".repeat(9000), "/".repeat(1000));
        rig.publish(id, &topic, sized(0), PutOptions::RETAIN).unwrap();
    }
    assert_eq!(rig.command("DISPLAY TPSTATUS('#')"), Err(FULL));
    assert_eq!(rig.command("DISPLAY TPSTATUS('+')"), Ok(()));
}

#[test]
fn the_engine_limits_strings_as_the_library_does() {
    let mut rig = start();
    let (id, long) = (rig.connect(), "a".repeat(MAX_STRING_LENGTH + 1));
    let usual = subscription("", "t", SubscribeOptions::CREATE);
    let with = |settings| Subscribe { settings, ..usual.clone() };
    for (request, reason) in [
        (Subscribe { name: long.clone(), ..usual.clone() }, Reason::SUB_NAME_ERROR),
        (subscription("", &long, SubscribeOptions::CREATE), Reason::TOPIC_STRING_ERROR),
        (with(SubscriptionSettings { user_data: long.clone(), ..usual.settings.clone() }), Reason::SUB_USER_DATA_ERROR),
        (
            with(SubscriptionSettings { selector: long.clone(), ..usual.settings.clone() }),
            Reason::SELECTION_STRING_ERROR,
        ),
    ] {
        assert_eq!(rig.subscribe(id, request), Err(reason));
    }
    assert_eq!(open_as(&mut rig, id, "Q", &long), Err(Reason::SELECTION_STRING_ERROR));
}

#[test]
fn a_full_disk_refuses_only_the_commands_that_store_a_definition() {
    struct Full;
    impl crate::Reserve for Full {
        fn covers(&self, _: u64, _: bool) -> bool {
            false
        }
    }
    let (record, rule) = ("AUTHREC OBJTYPE(QMGR) PRINCIPAL('ann')", "SET CHLAUTH(C) TYPE(ADDRESSMAP) ADDRESS('*')");
    let mut rig = super::network::Network::new().a;
    for line in [
        &format!("SET {record} AUTHADD(CONNECT)"),
        &format!("{rule} USERSRC(NOACCESS)"),
        "DEFINE CHANNEL(C) CHLTYPE(RCVR)",
    ] {
        rig.command(line).unwrap();
    }
    rig.backend.engine.reserve_with(Box::new(Full));
    for (line, outcome) in [
        (&*format!("SET {record} AUTHADD(INQ)"), Err(Reason::RESOURCE_PROBLEM)),
        (&format!("{rule} USERSRC(CHANNEL) ACTION(REPLACE)"), Err(Reason::RESOURCE_PROBLEM)),
        ("SET PROTECT(Q) OBJTYPE(QUEUE) KEY(K)", Err(Reason::RESOURCE_PROBLEM)),
        ("DISPLAY AUTHREC", Ok(())),
        ("DISPLAY ENTAUTH OBJTYPE(QMGR) PRINCIPAL('ann')", Ok(())),
        (&format!("DELETE {record}"), Ok(())),
        (&format!("{rule} ACTION(REMOVE)"), Ok(())),
        ("DELETE PROTECT(Q) OBJTYPE(QUEUE)", Err(Reason::UNKNOWN_OBJECT_NAME)),
        ("REFRESH SECURITY", Ok(())),
        ("RESET CHANNEL(C)", Ok(())),
        ("STOP CHANNEL(C)", Ok(())),
        ("STOP CONN(0000000000000001)", Err(Reason::CF_CONNECTION_ID_ERROR)),
    ] {
        assert_eq!(rig.command(line), outcome, "{line}");
    }
}
