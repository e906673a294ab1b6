//! Valid values, from which the targets make their seeds.

use openmqi_abi::*;
use openmqi_model::pcf::{Parameter, Pcf, PcfValue};
use openmqi_model::{Message, Name, Padded, Property, PropertyValue as V, rfh2};

pub const CCSIDS: [i32; 16] = [1208, 819, 1047, 37, 500, 1200, 13488, 1252, 850, 943, 930, 1381, 1202, 0, -2, 7];

/// What every [`crate::FuzzedQueueManager`] starts with.
pub const OBJECTS: &str = "\
DEFINE QLOCAL(Q) MAXDEPTH(20)
DEFINE QLOCAL(DEAD)
DEFINE QLOCAL(X) USAGE(XMITQ)
DEFINE QLOCAL(W) TRIGGER TRIGTYPE(EVERY) INITQ(Q) PROCESS(P) STREAMQ(DEAD) MAXDEPTH(2)
DEFINE PROCESS(P) APPLICID('program')
DEFINE QALIAS(A) TARGET(Q)
DEFINE QREMOTE(R) RNAME(Q) RQMNAME(FAR) XMITQ(X)
DEFINE TOPIC(T) TOPICSTR('shop')
DEFINE SUB(S) TOPICSTR('shop/#') DEST(Q) SELECTOR('n > 1 OR n IS NULL')
DEFINE CHANNEL(C) CHLTYPE(SVRCONN) MCAUSER('owner')
DEFINE CHANNEL(IN) CHLTYPE(RCVR)
DEFINE CHANNEL(OUT) CHLTYPE(SDR) CONNAME('far.invalid(1)') XMITQ(X)
ALTER QMGR DEADQ(DEAD) CHLAUTH(DISABLED) CONNAUTH(' ')
";

/// Shows nearly all that a queue manager holds.
pub const DISPLAYS: &str = "\
DISPLAY QMGR ALL
DISPLAY QUEUE(*) WHERE(CURDEPTH GT 0) ALL
DISPLAY SUB(*) ALL
DISPLAY SBSTATUS(*) ALL
DISPLAY TPSTATUS('#') ALL
DISPLAY QSTATUS(*) TYPE(HANDLE) ALL
DISPLAY CONN(*) ALL
DISPLAY CHSTATUS(*) ALL
DISPLAY CHLAUTH(*) ALL
DISPLAY AUTHREC
";

/// One of each other form of command.
pub const COMMANDS: &str = "\
DEFINE QLOCAL(COPY) LIKE(Q) DEFPRTY(2) DESCR('it''s') REPLACE
DEFINE NAMELIST(L) NAMES(ONE, 'two' THREE)
DEFINE LISTENER(L) TRPTYPE(TCP) IPADDR('::1') PORT(7)
DEFINE SERVICE(V) SERVTYPE(SERVER) STARTCMD('+MQ_INSTALL_PATH+none') STARTARG('a \"b c\"')
DEFINE CHANNEL(TLS) CHLTYPE(SVRCONN) SSLCIPH(ANY_TLS13) SSLPEER('CN=cli*,O=x')
ALTER SUB(S) USERDATA('u') DESTCORL(0A) EXPIRY(5)
ALTER TOPIC(T) WILDCARD(BLOCK)
SET AUTHREC PROFILE('Q*.**') OBJTYPE(QUEUE) GROUP('staff') AUTHADD(ALLMQI) AUTHRMV(PUT)
SET CHLAUTH(C) TYPE(ADDRESSMAP) ADDRESS('10.0.1-5.*') MCAUSER(B)
SET CHLAUTH(*) TYPE(BLOCKADDR) ADDRLIST('fe80:*:1', '10.*.1')
SET CHLAUTH(C*) TYPE(SSLPEERMAP) SSLPEER('CN=a*') USERSRC(NOACCESS)
SET PROTECT('W*') OBJTYPE(QUEUE) KEY(K)
SET TRACE(ALL) BODIES(YES)
ALTER QMGR ACTVTRC(ON)
START CHANNEL(OUT)
START LISTENER(L)
START SERVICE(V)
PING CHANNEL(OUT) DATALEN(32)
PING QMGR
STOP CHANNEL(OUT) MODE(FORCE)
RESET CHANNEL(OUT) SEQNUM(7)
RESOLVE CHANNEL(OUT) ACTION(BACKOUT)
REFRESH SECURITY(*) TYPE(CONNAUTH)
DISPLAY CHLAUTH(C) MATCH(RUNCHECK) ADDRESS(10.0.2.1) CLNTUSER(E)
DISPLAY ENTAUTH OBJNAME(Q) OBJTYPE(QUEUE) PRINCIPAL('ann')
DISPLAY NAMELIST(*) WHERE(NAMES CT 'two')
DISPLAY QUEUE(*) WHERE(DESCR LK 'it*')
CLEAR TOPICSTR('shop/a') CLRTYPE(RETAINED)
CLEAR QLOCAL(Q)
DELETE AUTHREC PROFILE('Q*.**') OBJTYPE(QUEUE) GROUP('staff')
DELETE SUB(S)
DELETE QLOCAL(W) PURGE
";

/// A property of every type.
pub fn properties() -> Vec<Property> {
    let values = [
        ("n", V::Int32(2)),
        ("big", V::Int64(i64::MIN)),
        ("b", V::Boolean(true)),
        ("x", V::Bytes(vec![1, 2])),
        ("f", V::Float32(1.5f32.to_bits())),
        ("d", V::Float64(f64::NAN.to_bits())),
        ("null", V::Null),
        ("app.group.small", V::Int8(-1)),
        ("app.short", V::Int16(7)),
        ("JMSType", V::String("<é&>".into())),
    ];
    values.map(|(name, value)| Property::new(name, value)).into()
}

pub fn message(format: &[u8; 8], body: impl Into<Vec<u8>>) -> Message {
    let mut message = Message { body: body.into().into(), ..Message::default() };
    let descriptor = &mut message.descriptor;
    (descriptor.data.format, descriptor.data.ccsid) = (Padded(*format), 1208);
    (descriptor.reply_to_queue, descriptor.persistence) = (Name::new("Q"), MQPER_PERSISTENT);
    message
}

/// A PCF message with a parameter of every type.
pub fn pcf() -> Pcf {
    let (ccsid, operator, bytes) = (1208, MQCFOP_EQUAL, || b"Q".to_vec());
    let values = [
        PcfValue::Integer(1),
        PcfValue::Integer64(2),
        PcfValue::Text { ccsid, bytes: bytes() },
        PcfValue::Bytes(bytes()),
        PcfValue::Integers(vec![1, 2]),
        PcfValue::Integers64(vec![3]),
        PcfValue::Texts { ccsid, items: vec![bytes(), bytes()] },
        PcfValue::IntegerFilter { operator, value: 1 },
        PcfValue::TextFilter { operator, ccsid, bytes: bytes() },
        PcfValue::BytesFilter { operator, bytes: bytes() },
        PcfValue::Group(vec![Parameter { id: 1, value: PcfValue::Integer(1) }]),
    ];
    Pcf { header: MQCFH::default(), parameters: values.map(|value| Parameter { id: MQCA_Q_NAME, value }).into() }
}

/// Messages with each header that the queue manager itself writes.
pub fn messages() -> Vec<Message> {
    let plain = message(MQFMT_STRING, "héllo");
    let described = Message { properties: properties(), ..plain.clone() };
    let mut in_body = described.clone();
    rfh2::present(&mut in_body, rfh2::PropertyForm::Rfh2);
    let (mut dead, mut sent, mut segment) = (in_body.clone(), plain.clone(), plain.clone());
    dead.add_dead_letter_header(Reason::Q_FULL, Name::new("Q"), Name::new("QM"), &Default::default(), 819);
    sent.add_transmission_header(Name::new("Q"), Name::new("QM"), 819);
    segment.descriptor.group.flags = MQMF_SEGMENT | MQMF_MSG_IN_GROUP;
    (segment.descriptor.report, segment.descriptor.expiry) = (MQRO_COA_WITH_DATA | MQRO_COD | MQRO_EXPIRATION, 5);
    let mut extended = segment.clone();
    extended.add_extension(819);
    vec![plain, described, in_body, dead, sent, segment, extended, message(MQFMT_PCF, pcf().encode(MQENC_NATIVE))]
}
