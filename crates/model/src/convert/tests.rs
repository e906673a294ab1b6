//! Conversion of bodies that are built here, field by field, in each form.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Padded;
use crate::header::{ByteOrder, MAX_HEADERS};

const HOST: DataEncoding = DataEncoding { ccsid: 1047, encoding: MQENC_S390 };
const LINUX: DataEncoding = DataEncoding { ccsid: 1208, encoding: MQENC_REVERSED };
const LATIN: DataEncoding = DataEncoding { ccsid: 819, encoding: MQENC_REVERSED };
const HEADERS: [&[u8; 8]; 9] = [
    MQFMT_RF_HEADER_2,
    MQFMT_RF_HEADER_1,
    MQFMT_DEAD_LETTER_HEADER,
    MQFMT_XMIT_Q_HEADER,
    MQFMT_MD_EXTENSION,
    MQFMT_CICS,
    MQFMT_IMS,
    MQFMT_WORK_INFO_HEADER,
    MQFMT_EMBEDDED_PCF,
];

struct BodyBuilder(DataEncoding, Vec<u8>);

impl BodyBuilder {
    fn new(form: DataEncoding) -> Self {
        Self(form, Vec::new())
    }

    fn bytes(mut self, bytes: &[u8]) -> Self {
        self.1.extend(bytes);
        self
    }

    fn integers(self, values: &[i32]) -> Self {
        let order = ByteOrder::of(self.0.encoding).unwrap();
        values.iter().fold(self, |writer, &value| writer.bytes(&order.bytes(value)))
    }

    fn text(self, text: &str) -> Self {
        let bytes = encoded(self.0, text);
        self.bytes(&bytes)
    }

    fn fields(self, widths: &[usize]) -> Self {
        widths.iter().fold(self, |writer, &width| writer.text(&format!("{:width$.width$}", "Name")))
    }

    fn label(self, next: DataEncoding, format: &[u8; 8]) -> Self {
        self.integers(&[next.encoding, next.ccsid]).text(str::from_utf8(format).unwrap())
    }
}

fn encoded(form: DataEncoding, text: &str) -> Vec<u8> {
    CodePage::find(form.ccsid, form.encoding).unwrap().encode(text).unwrap().into()
}

fn pcf(form: DataEncoding, text: &str) -> Vec<u8> {
    let length = encoded(form, text).len();
    let padding = &[0; 3][..length.next_multiple_of(4) - length];
    let size = (length + padding.len()) as i32;
    let wide = if form.encoding == MQENC_REVERSED { [2, 1] } else { [1, 2] };
    let writer = BodyBuilder::new(form).integers(&[MQCFT_EVENT, 36, 3, 44, 1, 1, 0, 0, 4, MQCFT_GROUP, 16, 8001, 2]);
    let writer = writer.integers(&[MQCFT_STRING, 20 + size, 2016, 0, length as i32]).text(text).bytes(padding);
    let writer = writer.integers(&[MQCFT_INTEGER64, 24, 748, 0]).integers(&wide);
    let writer = writer.integers(&[MQCFT_STRING_LIST, 24 + 4 * length as i32, 2020, form.ccsid, 4, length as i32]);
    let writer = writer.text(&text.repeat(4)).integers(&[MQCFT_BYTE_STRING, 20, 7001, 4]).bytes(b"raw!");
    writer.integers(&[MQCFT_INTEGER_LIST, 24, 1002, 2, 7, 8]).1
}

fn header(kind: &[u8; 8], form: DataEncoding, next: DataEncoding, format: &[u8; 8]) -> Vec<u8> {
    let start = |id, version, length, next| {
        BodyBuilder::new(form).text(id).integers(&[version, length]).label(next, format).integers(&[1])
    };
    let reserved = DataEncoding { ccsid: 0, encoding: 0 };
    let writer = match kind {
        MQFMT_RF_HEADER_2 => start("RFH ", 2, 48, next).integers(&[1208, 8]).bytes(b"<a></a> "),
        MQFMT_RF_HEADER_1 => start("RFH ", 1, 40, next).text("Key Val "),
        MQFMT_MD_EXTENSION => start("MDE ", 2, 72, next).bytes(&[b'g'; 24]).integers(&[1, 2, 3, 4]),
        MQFMT_WORK_INFO_HEADER => start("WIH ", 1, 120, next).fields(&[32, 8]).bytes(&[b't'; 16]).fields(&[32]),
        MQFMT_IMS => start("IIH ", 1, 84, reserved).fields(&[8; 4]).bytes(&[b't'; 16]).fields(&[1; 4]),
        MQFMT_CICS => {
            let writer = start("CIH ", 2, 180, reserved).integers(&[5; 11]).bytes(b"facility");
            writer.fields(&[4, 4, 8, 8, 8]).fields(&[4; 8]).fields(&[8, 8]).integers(&[6; 4])
        }
        MQFMT_EMBEDDED_PCF => start("EPH ", 1, 32 + pcf(form, "é").len() as i32, next).bytes(&pcf(form, "é")),
        MQFMT_DEAD_LETTER_HEADER => {
            let writer = BodyBuilder::new(form).text("DLH ").integers(&[1, 2053]).fields(&[48, 48]);
            writer.label(next, format).integers(&[6]).fields(&[28, 8, 8])
        }
        _ => {
            let writer = BodyBuilder::new(form).text("XQH ").integers(&[1]).fields(&[48, 48]).text("MD  ");
            let writer = writer.integers(&[1, 2, 3, 4, 5]).label(next, format).integers(&[6, 7]).bytes(&[b'i'; 48]);
            let writer = writer.integers(&[8]).fields(&[48, 48, 12]).bytes(&[b'a'; 32]).fields(&[32]);
            writer.integers(&[9]).fields(&[28, 8, 8, 4])
        }
    };
    writer.1
}

fn message(form: DataEncoding, format: &[u8; 8], body: impl Into<Vec<u8>>) -> Message {
    let mut message = Message { body: body.into().into(), ..Message::default() };
    message.descriptor.data = form.label(Padded(*format));
    message
}

/// Headers of these formats and then text, all in one form.
fn chained(form: DataEncoding, headers: &[&[u8; 8]], text: &str) -> Message {
    let formats = [headers, &[MQFMT_STRING]].concat();
    let headers = formats.windows(2).flat_map(|pair| header(pair[0], form, form, pair[1]));
    message(form, formats[0], headers.chain(encoded(form, text)).collect::<Vec<_>>())
}

fn get(mut message: Message, to: DataEncoding) -> (Message, Option<Reason>) {
    let before = message.body.len();
    let Converted { warning, length } = convert(&mut message, to.ccsid, to.encoding, 1 << 20, false, false);
    assert_eq!(length.unwrap_or(before), message.body.len());
    (message, warning.map(|warning| warning.reason))
}

#[test]
fn each_kind_of_data_converts_both_ways() {
    let segments = |form: DataEncoding| {
        let text = encoded(form, "née");
        let length = (4 + text.len() as u16).to_be_bytes();
        let length = if form == HOST { length } else { [length[1], length[0]] };
        [&length[..], &[1, 2], &text].concat().repeat(2)
    };
    let trigger = |form| {
        BodyBuilder::new(form)
            .text("TM  ")
            .integers(&[1])
            .fields(&[48, 48, 64])
            .integers(&[6])
            .fields(&[256, 128, 128])
            .1
    };
    let rows: [(_, &dyn Fn(DataEncoding) -> Vec<u8>); 3] =
        [(MQFMT_EVENT, &|form| pcf(form, "café")), (MQFMT_IMS_VAR_STRING, &segments), (MQFMT_TRIGGER, &trigger)];
    for (format, body) in rows {
        for (from, to) in [(HOST, LINUX), (LINUX, HOST)] {
            assert_eq!(get(message(from, format, body(from)), to), (message(to, format, body(to)), None));
        }
    }
}

#[test]
fn a_string_list_is_padded_to_its_longest() {
    let list = |form, width: i32, text| {
        let writer = BodyBuilder::new(form).integers(&[MQCFT_USER, 36, 1, 0, 1, 1, 0, 0, 1]);
        message(form, MQFMT_PCF, writer.integers(&[MQCFT_STRING_LIST, 24 + 2 * width, 1, 0, 2, width]).text(text).1)
    };
    assert_eq!(get(list(HOST, 2, "abéé"), LINUX), (list(LINUX, 4, "ab  éé"), None));
}

#[test]
fn what_cannot_be_converted_is_untouched() {
    let mut wide_name = header(MQFMT_WORK_INFO_HEADER, LATIN, LATIN, MQFMT_NONE);
    wide_name[32..64].fill(0xE9);
    let mut long_folder = header(MQFMT_RF_HEADER_2, HOST, HOST, MQFMT_NONE);
    long_folder[39] = 9;
    let cics = [header(MQFMT_CICS, HOST, HOST, MQFMT_NONE), vec![1]].concat();
    let with = |ccsid, encoding| DataEncoding { ccsid, encoding };
    for (given, to, reason) in [
        (message(HOST, MQFMT_NONE, "a"), LINUX, Reason::FORMAT_ERROR),
        (message(HOST, b"MQHSAP  ", "a"), LINUX, Reason::FORMAT_ERROR),
        (message(HOST, MQFMT_CICS, cics), LINUX, Reason::FORMAT_ERROR),
        (message(with(9999, 546), MQFMT_STRING, "a"), LINUX, Reason::SOURCE_CCSID_ERROR),
        (message(HOST, MQFMT_STRING, "a"), with(9999, 546), Reason::TARGET_CCSID_ERROR),
        (message(with(1200, 0), MQFMT_STRING, "ab"), LINUX, Reason::SOURCE_INTEGER_ENC_ERROR),
        (message(HOST, MQFMT_PCF, pcf(HOST, "a")), with(1208, 0), Reason::TARGET_INTEGER_ENC_ERROR),
        (message(LINUX, MQFMT_STRING, "€"), HOST, Reason::NOT_CONVERTED),
        (message(LATIN, MQFMT_WORK_INFO_HEADER, wide_name), LINUX, Reason::CONVERTED_STRING_TOO_BIG),
        (message(HOST, MQFMT_RF_HEADER_2, long_folder), LINUX, Reason::RFH_ERROR),
        (message(HOST, MQFMT_DEAD_LETTER_HEADER, "short"), LINUX, Reason::DLH_ERROR),
        (message(HOST, MQFMT_PCF, &pcf(HOST, "a")[..70]), LINUX, Reason::CFST_ERROR),
        (chained(HOST, &[MQFMT_DEAD_LETTER_HEADER], "a"), with(1200, 546), Reason::TARGET_CCSID_ERROR),
    ] {
        assert_eq!(get(given.clone(), to), (given, Some(reason)));
    }
}

#[test]
fn a_partly_converted_chain_is_labelled_truthfully() {
    let dead = |form, next, format, data: &[u8]| {
        let body = [&header(MQFMT_DEAD_LETTER_HEADER, form, next, format), data].concat();
        message(form, MQFMT_DEAD_LETTER_HEADER, body)
    };
    let given = dead(HOST, DataEncoding { ccsid: MQCCSI_INHERIT, ..HOST }, b"MQHSAP  ", b"data");
    assert_eq!(get(given, LINUX), (dead(LINUX, HOST, b"MQHSAP  ", b"data"), Some(Reason::FORMAT_ERROR)));
    let given = dead(LINUX, HOST, MQFMT_STRING, b"\xC1");
    assert_eq!(get(given, LINUX), (dead(LINUX, LINUX, MQFMT_STRING, b"A"), None));
}

#[test]
fn a_mislabelled_header_is_read_by_its_struc_id() {
    let mut given = chained(HOST, &[MQFMT_RF_HEADER_2], "text");
    given.descriptor.data.ccsid = 1208;
    assert_eq!(get(given, LINUX), (chained(LINUX, &[MQFMT_RF_HEADER_2], "text"), None));
}

#[test]
fn a_chain_is_bounded() {
    assert_eq!(get(chained(HOST, &[MQFMT_RF_HEADER_2; MAX_HEADERS], "a"), LINUX).1, None);
    assert_eq!(get(chained(HOST, &[MQFMT_RF_HEADER_2; MAX_HEADERS + 1], "a"), LINUX).1, Some(Reason::HEADER_ERROR));
}

#[test]
fn a_short_buffer_holds_whole_characters_and_then_nuls() {
    for (from, given, to, truncated, accept, expected, form, reason) in [
        (LATIN, &b"a\xE9\xE9"[..], LINUX, false, false, &b"a\xE9\xE9"[..], LATIN, Some(Reason::CONVERTED_MSG_TOO_BIG)),
        (LATIN, b"a\xE9\xE9", LINUX, false, true, b"a\xC3\xA9\0", LINUX, Some(Reason::TRUNCATED_MSG_ACCEPTED)),
        (LINUX, b"a\xC3\xA9\xC3", LATIN, true, true, b"a\xE9\0\0", LATIN, None),
        (LINUX, b"a\xE2\x82\xAC", LATIN, true, true, b"a\xE2\x82\xAC", LINUX, None),
    ] {
        let mut got = message(from, MQFMT_STRING, given);
        let Converted { warning, length } = convert(&mut got, to.ccsid, to.encoding, 4, truncated, accept);
        assert_eq!((got, warning.map(|it| it.reason), length), (message(form, MQFMT_STRING, expected), reason, None));
    }
}

fn forms() -> impl Strategy<Value = DataEncoding> {
    let ccsids = prop::sample::select(&[37, 273, 500, 1047, 1148, 819, 850, 1252, 1208]);
    (ccsids, prop::sample::select(&[MQENC_NORMAL, MQENC_REVERSED, MQENC_S390]))
        .prop_map(|(ccsid, encoding)| DataEncoding { ccsid, encoding })
}

fn headers() -> impl Strategy<Value = Vec<&'static [u8; 8]>> {
    prop::collection::vec(prop::sample::select(&HEADERS), 0..5)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_chain_converts_to_what_the_getter_would_have_written(
        from in forms(), to in forms(), headers in headers(), text in "([ -~]{1,70}[À-ÿ]{0,20}){1,4}",
    ) {
        let (got, warning) = get(chained(from, &headers, &text), to);
        prop_assert_eq!((&got, warning), (&chained(to, &headers, &text), None));
        prop_assert_eq!(get(got, from), (chained(from, &headers, &text), None));
    }

    #[test]
    fn damage_never_overruns_the_buffer_or_passes_unreported(
        from in forms(), to in forms(), headers in headers(), truncated: bool,
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..12), end: prop::sample::Index,
    ) {
        let mut given = chained(from, &headers, "some text");
        let mut body = given.body.to_vec();
        damage.iter().for_each(|(at, byte)| *at.get_mut(&mut body) = *byte);
        if truncated {
            body.truncate(end.index(body.len()) + 1);
        }
        let room = body.len();
        given.body = body.into();
        let mut got = given.clone();
        let Converted { warning, .. } = convert(&mut got, to.ccsid, to.encoding, room, truncated, truncated);
        prop_assert!(got.body.len() <= room);
        if DataEncoding::from(got.descriptor.data) != to {
            prop_assert_eq!(got, given);
            prop_assert!(warning.is_some() || truncated);
        }
    }
}
