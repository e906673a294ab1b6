//! One user's share of MAXMEM and of the connections.

use super::limits::*;
use super::rig::*;
use crate::rules::limits::memory::{MIN_CONNECTIONS, OWNER_CONNECTIONS};
use crate::{ConnectionId, Principal};
use openmqi_abi::*;
use openmqi_protocol::*;

const PLAIN: PutOptions = PutOptions::empty();

/// Every user may use every queue and topic.
fn shared() -> Qm {
    let mut rig = small();
    for object in ["OBJTYPE(QMGR)", "OBJTYPE(QUEUE) PROFILE('**')", "OBJTYPE(TOPIC) PROFILE('**')"] {
        rig.command(&format!("SET AUTHREC {object} GROUP('nobody') AUTHADD(ALLMQI,DSP)")).unwrap();
    }
    rig
}

fn log_in(rig: &mut Qm, user: &str) -> Outcome<ConnectionId> {
    let principal = Principal { user: user.into(), is_owner: user == "owner", ..Default::default() };
    let id = rig.backend.engine.handle_arrival(&principal);
    rig.call(id, Request::Connect(Default::default())).map(|_| id)
}

fn join_as(rig: &mut Qm, user: &str, queue: &str) -> Open {
    let id = log_in(rig, user).unwrap();
    rig.open(id, queue).unwrap()
}

#[test]
fn whatever_one_user_takes_the_others_go_on() {
    for (name, _, grow) in kinds_of_growth() {
        let mut rig = shared();
        let greedy = join_as(&mut rig, "app", "Q");
        until_full(|count| grow(&mut rig, greedy, count));
        // One message's segments take nearly half.
        assert!((LIMIT * 2 / 5..LIMIT * 15 / 16).contains(&used(&rig)), "{name}: {}", used(&rig));
        for user in ["other", "mqm", "owner"] {
            let late = join_as(&mut rig, user, "OTHER");
            assert_eq!(rig.put(late, sized(20_000), PLAIN), Ok(()), "{name}: {user}");
            assert_eq!(subscribe(&mut rig, late.id, "", "elsewhere").map(drop), Ok(()), "{name}: {user}");
        }
    }
}

#[test]
fn a_share_is_the_users_and_comes_back_as_its_messages_are_got() {
    let mut rig = shared();
    let first = join_as(&mut rig, "app", "Q");
    until_full(|_| rig.put(first, sized(1000), PLAIN));
    rig.backend.depart(first.id);
    // Enough users come and go for the table of shares to be pruned.
    for number in 0..200 {
        let id = log_in(&mut rig, &format!("user{number}")).unwrap();
        rig.backend.depart(id);
    }
    let second = join_as(&mut rig, "app", "Q");
    assert_eq!(rig.put(second, sized(5000), PLAIN), Err(Reason::STORAGE_NOT_AVAILABLE));
    let selective = open_as(&mut rig, second.id, "Q", "a IS NULL").unwrap();
    rig.get(selective, GetOptions::BROWSE_NEXT | GetOptions::MARK_BROWSE_HANDLE).unwrap();
    (0..50).for_each(|_| _ = rig.get(selective, GetOptions::empty()).unwrap());
    assert_eq!(rig.put(second, sized(5000), PLAIN), Ok(()));
}

#[test]
fn many_connections_give_a_user_no_more_handles_or_commands() {
    let mut rig = shared();
    until_full(|_| {
        let id = log_in(&mut rig, "app")?;
        (0..200).try_for_each(|_| open_as(&mut rig, id, "SYSTEM.DEFAULT.MODEL.QUEUE", "").map(drop))
    });
    assert!(used(&rig) < LIMIT * 15 / 16, "{}", used(&rig));

    let mut rig = shared();
    let commands = join_as(&mut rig, "app", COMMANDS);
    until_full(|_| rig.put(commands, creation(MQPER_NOT_PERSISTENT), PLAIN));
    assert!(used(&rig) < LIMIT * 7 / 8, "{}", used(&rig));
}

#[test]
fn a_subscriber_pays_for_the_retained_publications_that_it_asks_for() {
    let mut rig = shared();
    let (publisher, subscriber) = (log_in(&mut rig, "publisher").unwrap(), log_in(&mut rig, "app").unwrap());
    rig.publish(publisher, "t", sized(50_000), PutOptions::RETAIN).unwrap();
    until_full(|_| subscribe(&mut rig, subscriber, "", "t").map(drop));
    assert_eq!(rig.publish(publisher, "t", sized(50_000), PLAIN), Ok(()));
}

#[test]
fn administrators_can_put_whatever_all_the_users_hold() {
    let mut rig = shared();
    for number in 0..50 {
        let greedy = join_as(&mut rig, &format!("user{number}"), "Q");
        until_full(|_| rig.put(greedy, sized(0), PLAIN));
        until_full(|_| rig.open(greedy.id, "Q").map(drop));
    }
    assert!(used(&rig) > LIMIT);
    let administrator = join_as(&mut rig, "mqm", "OTHER");
    assert_eq!(until_full(|_| rig.put(administrator, sized(LIMIT / 20), PLAIN)), 2);
}

#[test]
fn each_user_leaves_connections_and_administrators_have_some_more() {
    let mut rig = shared();
    // These connections never send `Connect`.
    (0..100).for_each(|_| _ = rig.backend.arrive());
    let mut count_for = |user: &str| {
        let (count, reason) = (0..2000).find_map(|count| Some((count, log_in(&mut rig, user).err()?))).unwrap();
        assert_eq!(reason, Reason::MAX_CONNS_LIMIT_REACHED);
        count
    };
    let users = ["app", "b", "c", "d", "e", "f"].map(&mut count_for);
    assert_eq!(users, [MIN_CONNECTIONS * 3 / 4, 192, 48, 12, 3, 0]);
    assert_eq!(["mqm", "owner"].map(count_for), [1 + OWNER_CONNECTIONS / 2, OWNER_CONNECTIONS / 2]);
}
