//! Header chains, MQRFH2 folders, data conversion and code pages. An input is a few choices and then a body.

#![no_main]

use openmqi_abi::*;
use openmqi_fuzz::samples::{self, CCSIDS};
use openmqi_fuzz::{FuzzedQueueManager, Input, object, put, target};
use openmqi_model::rfh2::{self, PropertyForm};
use openmqi_model::trigger::Trigger;
use openmqi_model::{CodePage, DeadLetter, Message, Padded, convert, header};
use openmqi_protocol::PutOptions;

target!(
    run,
    seeds,
    "<usr> </usr> <mcd> <jms> <mq> <mqps> <psc> <a> </a> <a/> dt='i4' dt='r8' dt='bin.hex' dt='boolean' dt='i1' \
     xsi:nil='true' content='properties' support='required' context='user' copy='all' &amp; &lt; &#x41; &#65; \
     <![CDATA[ ]]> <!-- --> <? ?> MQHRF2 MQDEAD MQXMIT MQHMDE MQCICS MQIMS MQIMSVS MQHWIH MQHEPCF MQSTR MQADMIN"
);

const ENCODINGS: [i32; 4] = [MQENC_NATIVE, 273, 785, 0];

fn run(mut input: Input) {
    let (ccsid, encoding) = (input.pick(&CCSIDS), input.pick(&ENCODINGS));
    let (to_ccsid, to_encoding) = (input.pick(&CCSIDS), input.pick(&ENCODINGS));
    let (flags, room, format) = (input.byte(), usize::from(input.byte()) * 5, Padded::new(input.take(8)));
    let mut message = samples::message(&format.0, input.0);
    (message.descriptor.data.ccsid, message.descriptor.data.encoding) = (ccsid, encoding);
    if flags & 1 != 0 {
        message.properties = samples::properties();
    }

    let mut end = 0;
    for header in header::chain(message.descriptor.data, &message.body).flatten() {
        assert!(header.range.start == end && header.range.end > end && header.range.end <= message.body.len());
        end = header.range.end;
    }
    present(&message);
    unwrap(&message);
    if let (Some(from), Some(to)) = (CodePage::find(ccsid, encoding), CodePage::find(to_ccsid, to_encoding)) {
        transcode(from, to, &message.body, room);
    }

    let mut got = message.clone();
    got.body.truncate(room);
    let truncated = room < message.body.len();
    convert::convert(&mut got, to_ccsid, to_encoding, room, truncated, flags & 2 != 0);
    assert!(got.body.len() <= room, "the converted data overruns the buffer");

    if flags >= 0xfc {
        let mut manager = FuzzedQueueManager::start();
        let id = manager.connect();
        message.descriptor.report = MQRO_COA_WITH_DATA | MQRO_COD_WITH_DATA;
        for to in ["Q", "R", "X", "shop/a"] {
            let _ = manager.call(id, put(object(to), message.clone(), PutOptions::empty()));
        }
        manager.drain("Q");
    }
}

/// A valid message stays valid in every form, and keeps its data.
fn present(message: &Message) {
    let data = |message: &Message| message.body.slice(message.application_data().1..);
    let is_valid = rfh2::check(message).is_ok();
    for form in [
        PropertyForm::Rfh2,
        PropertyForm::Compatible,
        PropertyForm::Discard,
        PropertyForm::Handle,
        PropertyForm::AsSent,
    ] {
        let mut presented = message.clone();
        rfh2::present(&mut presented, form);
        let properties = rfh2::all_properties(&presented);
        if is_valid && header::chain(message.descriptor.data, &message.body).all(|header| header.is_ok()) {
            assert_eq!(rfh2::check(&presented), Ok(()), "{form:?}");
            assert_eq!(data(&presented), data(message), "{form:?}");
            assert!(form != PropertyForm::Discard || properties.is_empty());
        }
    }
}

fn unwrap(message: &Message) {
    if let Ok(letter) = DeadLetter::of(message) {
        letter.remove_from(&mut message.clone());
    }
    let _ = message.clone().remove_transmission_header();
    let _ = message.clone().absorb_extension();
    let _ = Trigger::from_bytes(&message.body, message.descriptor.data.encoding);
}

fn transcode(from: CodePage, to: CodePage, bytes: &[u8], room: usize) {
    let direct = from.transcode(to, bytes);
    assert!(from.cut(bytes, room).len() <= room);
    let Ok(text) = from.decode(bytes) else { return };
    if let (Ok(direct), Ok(by_text)) = (direct, to.encode(&text)) {
        assert_eq!(to.decode(&direct).ok(), to.decode(&by_text).ok(), "{from:?} to {to:?}");
    }
}

fn seeds() -> Vec<Vec<u8>> {
    let header = |id: &[u8; 4], version: i32, length: usize, rest: &[u8]| {
        let fields = [version, length as i32, MQENC_NATIVE, 819].map(i32::to_le_bytes).concat();
        let mut bytes = [id, &fields[..], MQFMT_STRING].concat();
        bytes.resize(length, 0);
        [&bytes, rest].concat()
    };
    let mut messages = samples::messages();
    let embedded = [&header(MQEPH_STRUC_ID, 1, 68, b"")[..32], &samples::pcf().encode(MQENC_NATIVE)].concat();
    let trigger = [&MQTM_STRUC_ID[..], &[1, 0, 0, 0], &[b' '; size_of::<MQTM>() - 8]].concat();
    messages.extend([
        samples::message(MQFMT_RF_HEADER_1, header(MQRFH_STRUC_ID, 1, 40, b"text")),
        samples::message(MQFMT_CICS, header(MQCIH_STRUC_ID, 2, size_of::<MQCIH>(), b"text")),
        samples::message(MQFMT_IMS, header(MQIIH_STRUC_ID, 1, size_of::<MQIIH>(), b"text")),
        samples::message(MQFMT_WORK_INFO_HEADER, header(MQWIH_STRUC_ID, 1, size_of::<MQWIH>(), b"text")),
        samples::message(MQFMT_IMS_VAR_STRING, *b"\x08\0\0\0text"),
        samples::message(MQFMT_EMBEDDED_PCF, embedded),
        samples::message(MQFMT_TRIGGER, trigger),
    ]);
    let seed = |to: u8, flags: u8, message: &Message| {
        [&[0, 0, to, 1, flags, 255][..], &message.descriptor.data.format.0, &message.body].concat()
    };
    messages.iter().flat_map(|message| [seed(2, 0, message), seed(5, 1, message), seed(9, 0xfc, message)]).collect()
}
