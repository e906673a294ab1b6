//! PCF: its structures, the MQAI's bags, and commands into a real engine. An input is two choices and then a message.

#![no_main]

use openmqi_abi::*;
use openmqi_admin::{Attribute, Attributes, Kind, Value};
use openmqi_fuzz::samples::{self, CCSIDS};
use openmqi_fuzz::{FuzzedQueueManager, Input, object, put, target};
use openmqi_model::pcf::{Parameter, Pcf, PcfValue};
use openmqi_protocol::PutOptions;

target!(run, seeds, "* SYSTEM.DEFAULT.LOCAL.QUEUE DEAD OUT shop/#");

fn run(mut input: Input) {
    let (ccsid, flags) = (input.pick(&CCSIDS), input.byte());
    let encoding = if flags & 1 == 0 { MQENC_NATIVE } else { 273 };
    let mut message = samples::message(MQFMT_ADMIN, input.0);
    let descriptor = &mut message.descriptor;
    (descriptor.data.ccsid, descriptor.data.encoding, descriptor.message_type) = (ccsid, encoding, MQMT_REQUEST);

    if let Ok(pcf) = Pcf::decode(input.0, encoding) {
        for encoding in [MQENC_NATIVE, 273] {
            assert_eq!(Pcf::decode(&pcf.encode(encoding), encoding).unwrap().parameters, pcf.parameters);
        }
    }

    let mut bags = openmqi_client::bags::lock();
    let bag = bags.create(MQCBO_USER_BAG).unwrap();
    if bags.load(bag, input.0, ccsid).is_ok()
        && let Ok(bytes) = bags.to_bytes(bag)
    {
        Pcf::decode(&bytes, MQENC_NATIVE).expect("a bag should be written as PCF");
    }
    bags.delete(bag).unwrap();

    let mut manager = None;
    let execute = |command| manager.get_or_insert_with(FuzzedQueueManager::start).execute(command);
    let outcome = openmqi_admin::pcf::serve(input.0, message.descriptor.data, execute);
    assert!(!outcome.replies.is_empty());
    for (number, reply) in (1..).zip(&outcome.replies) {
        let header = Pcf::decode(reply, outcome.data.encoding).expect("a reply should be PCF").header;
        assert_eq!(header.Control == MQCFC_LAST, number == outcome.replies.len());
    }
    if let Some(manager) = manager.filter(|_| flags >= 0xf0) {
        let mut manager = manager.restart();
        let id = manager.connect();
        let _ = manager.call(id, put(object("SYSTEM.ADMIN.COMMAND.QUEUE"), message, PutOptions::empty()));
    }
}

fn text(id: i32, text: &str) -> Parameter {
    Parameter { id, value: PcfValue::Text { ccsid: MQCCSI_DEFAULT, bytes: text.into() } }
}

fn integer(id: i32, value: i32) -> Parameter {
    Parameter { id, value: PcfValue::Integer(value) }
}

fn seeds() -> Vec<Vec<u8>> {
    let seed = |command, parameters| {
        let header = MQCFH { Command: command, Version: MQCFH_VERSION_3, ..MQCFH::default() };
        [vec![0, 0], Pcf { header, parameters }.encode(MQENC_NATIVE)].concat()
    };
    let addresses = [
        vec![],
        vec![text(MQCA_Q_NAME, "Q")],
        vec![text(MQCA_Q_NAME, "Q"), integer(MQIA_Q_TYPE, MQQT_LOCAL)],
        vec![text(MQCA_TOPIC_NAME, "T")],
        vec![text(MQCA_TOPIC_STRING, "shop/#")],
        vec![text(MQCACF_SUB_NAME, "S")],
        vec![text(MQCA_PROCESS_NAME, "P")],
        vec![text(MQCA_NAMELIST_NAME, "L")],
        vec![text(MQCA_SERVICE_NAME, "V")],
        vec![text(MQCACH_LISTENER_NAME, "L")],
        vec![text(MQCACH_CHANNEL_NAME, "OUT")],
        vec![text(MQCACH_CHANNEL_NAME, "OUT"), integer(MQIACH_CHANNEL_TYPE, MQCHT_SENDER)],
        vec![text(MQCACH_CHANNEL_NAME, "C"), integer(MQIACF_CHLAUTH_TYPE, MQCAUT_ADDRESSMAP)],
        vec![text(MQCACF_AUTH_PROFILE_NAME, "Q"), integer(MQIACF_OBJECT_TYPE, MQOT_Q)],
        vec![integer(MQIACF_ESCAPE_TYPE, MQET_MQSC), text(MQCACF_ESCAPE_TEXT, "DISPLAY QLOCAL(Q)")],
    ];
    let mut seeds = vec![seed(MQCMD_INQUIRE_Q, samples::pcf().parameters)];
    // The fuzzer keeps those that reach something new.
    for command in (1..250).filter(|&command| constant_name("MQCMD", command).is_some()) {
        seeds.extend(addresses.iter().map(|address| seed(command, address.clone())));
    }
    for (kind, command, address) in [
        (Kind::QueueManager, MQCMD_CHANGE_Q_MGR, 0),
        (Kind::LocalQueue, MQCMD_CHANGE_Q, 2),
        (Kind::Topic, MQCMD_CHANGE_TOPIC, 3),
        (Kind::Subscription, MQCMD_CHANGE_SUBSCRIPTION, 5),
    ] {
        let parameter = |(attribute, value): (Attribute, &Value)| match value {
            Value::Integer(number) => integer(attribute.selector(), *number),
            _ => text(attribute.selector(), "Q"),
        };
        for parameter in Attributes::defaults(kind).iter().map(parameter) {
            seeds.push(seed(command, [&addresses[address][..], &[parameter]].concat()));
        }
    }
    seeds
}
