//! The signatures of the MQAI. `MQ_ADD_BAG_CALL` gives the header its prototype of `mqAddBag`, and so on.

use crate::*;

pub type MQ_ADD_BAG_CALL =
    unsafe extern "C" fn(Bag: MQHBAG, Selector: MQLONG, ItemValue: MQHBAG, CompCode: *mut MQLONG, Reason: *mut MQLONG);

pub type MQ_ADD_BYTE_STRING_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    BufferLength: MQLONG,
    Buffer: *mut MQBYTE,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_ADD_BYTE_STRING_FILTER_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    BufferLength: MQLONG,
    Buffer: *mut MQBYTE,
    Operator: MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_ADD_INQUIRY_CALL =
    unsafe extern "C" fn(Bag: MQHBAG, Selector: MQLONG, CompCode: *mut MQLONG, Reason: *mut MQLONG);

pub type MQ_ADD_INTEGER_CALL =
    unsafe extern "C" fn(Bag: MQHBAG, Selector: MQLONG, ItemValue: MQLONG, CompCode: *mut MQLONG, Reason: *mut MQLONG);

pub type MQ_ADD_INTEGER64_CALL =
    unsafe extern "C" fn(Bag: MQHBAG, Selector: MQLONG, ItemValue: MQINT64, CompCode: *mut MQLONG, Reason: *mut MQLONG);

pub type MQ_ADD_INTEGER_FILTER_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemValue: MQLONG,
    Operator: MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_ADD_STRING_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    BufferLength: MQLONG,
    Buffer: *mut MQCHAR,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_ADD_STRING_FILTER_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    BufferLength: MQLONG,
    Buffer: *mut MQCHAR,
    Operator: MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_BAG_TO_BUFFER_CALL = unsafe extern "C" fn(
    OptionsBag: MQHBAG,
    DataBag: MQHBAG,
    BufferLength: MQLONG,
    Buffer: MQPTR,
    DataLength: *mut MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_BUFFER_TO_BAG_CALL = unsafe extern "C" fn(
    OptionsBag: MQHBAG,
    BufferLength: MQLONG,
    Buffer: MQPTR,
    DataBag: MQHBAG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_CLEAR_BAG_CALL = unsafe extern "C" fn(Bag: MQHBAG, CompCode: *mut MQLONG, Reason: *mut MQLONG);

pub type MQ_COUNT_ITEMS_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemCount: *mut MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_CREATE_BAG_CALL =
    unsafe extern "C" fn(Options: MQLONG, Bag: *mut MQHBAG, CompCode: *mut MQLONG, Reason: *mut MQLONG);

pub type MQ_DELETE_BAG_CALL = unsafe extern "C" fn(Bag: *mut MQHBAG, CompCode: *mut MQLONG, Reason: *mut MQLONG);

pub type MQ_DELETE_ITEM_CALL =
    unsafe extern "C" fn(Bag: MQHBAG, Selector: MQLONG, ItemIndex: MQLONG, CompCode: *mut MQLONG, Reason: *mut MQLONG);

pub type MQ_EXECUTE_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Command: MQLONG,
    OptionsBag: MQHBAG,
    AdminBag: MQHBAG,
    ResponseBag: MQHBAG,
    AdminQ: MQHOBJ,
    ResponseQ: MQHOBJ,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_GET_BAG_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Hobj: MQHOBJ,
    MsgDesc: MQPTR,
    GetMsgOpts: *mut MQGMO,
    Bag: MQHBAG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_INQUIRE_BAG_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    ItemValue: *mut MQHBAG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_INQUIRE_BYTE_STRING_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    BufferLength: MQLONG,
    Buffer: *mut MQBYTE,
    ByteStringLength: *mut MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_INQUIRE_BYTE_STRING_FILTER_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    BufferLength: MQLONG,
    Buffer: *mut MQBYTE,
    ByteStringLength: *mut MQLONG,
    Operator: *mut MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_INQUIRE_INTEGER_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    ItemValue: *mut MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_INQUIRE_INTEGER64_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    ItemValue: *mut MQINT64,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_INQUIRE_INTEGER_FILTER_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    ItemValue: *mut MQLONG,
    Operator: *mut MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_INQUIRE_ITEM_INFO_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    OutSelector: *mut MQLONG,
    ItemType: *mut MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_INQUIRE_STRING_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    BufferLength: MQLONG,
    Buffer: *mut MQCHAR,
    StringLength: *mut MQLONG,
    CodedCharSetId: *mut MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_INQUIRE_STRING_FILTER_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    BufferLength: MQLONG,
    Buffer: *mut MQCHAR,
    StringLength: *mut MQLONG,
    CodedCharSetId: *mut MQLONG,
    Operator: *mut MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_PAD_CALL = unsafe extern "C" fn(
    String: *mut MQCHAR,
    BufferLength: MQLONG,
    Buffer: *mut MQCHAR,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_PUT_BAG_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Hobj: MQHOBJ,
    MsgDesc: MQPTR,
    PutMsgOpts: *mut MQPMO,
    Bag: MQHBAG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_SET_BYTE_STRING_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    BufferLength: MQLONG,
    Buffer: *mut MQBYTE,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_SET_BYTE_STRING_FILTER_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    BufferLength: MQLONG,
    Buffer: *mut MQBYTE,
    Operator: MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_SET_INTEGER_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    ItemValue: MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_SET_INTEGER64_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    ItemValue: MQINT64,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_SET_INTEGER_FILTER_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    ItemValue: MQLONG,
    Operator: MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_SET_STRING_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    BufferLength: MQLONG,
    Buffer: *mut MQCHAR,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_SET_STRING_FILTER_CALL = unsafe extern "C" fn(
    Bag: MQHBAG,
    Selector: MQLONG,
    ItemIndex: MQLONG,
    BufferLength: MQLONG,
    Buffer: *mut MQCHAR,
    Operator: MQLONG,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_TRIM_CALL = unsafe extern "C" fn(
    BufferLength: MQLONG,
    Buffer: *mut MQCHAR,
    String: *mut MQCHAR,
    CompCode: *mut MQLONG,
    Reason: *mut MQLONG,
);

pub type MQ_TRUNCATE_BAG_CALL =
    unsafe extern "C" fn(Bag: MQHBAG, ItemCount: MQLONG, CompCode: *mut MQLONG, Reason: *mut MQLONG);
