//! The signatures of the verbs. `MQ_PUT_CALL` gives the header its prototype of `MQPUT`, and so on.

use crate::*;

pub type MQ_BACK_CALL = unsafe extern "C" fn(Hconn: MQHCONN, pCompCode: *mut MQLONG, pReason: *mut MQLONG);

pub type MQ_BEGIN_CALL =
    unsafe extern "C" fn(Hconn: MQHCONN, pBeginOptions: MQPTR, pCompCode: *mut MQLONG, pReason: *mut MQLONG);

pub type MQ_BUFMH_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Hmsg: MQHMSG,
    pBufMsgHOpts: MQPTR,
    pMsgDesc: MQPTR,
    BufferLength: MQLONG,
    pBuffer: MQPTR,
    pDataLength: *mut MQLONG,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_CB_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Operation: MQLONG,
    pCallbackDesc: MQPTR,
    Hobj: MQHOBJ,
    pMsgDesc: MQPTR,
    pGetMsgOpts: MQPTR,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_CLOSE_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    pHobj: *mut MQHOBJ,
    Options: MQLONG,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_CMIT_CALL = unsafe extern "C" fn(Hconn: MQHCONN, pCompCode: *mut MQLONG, pReason: *mut MQLONG);

pub type MQ_CONN_CALL =
    unsafe extern "C" fn(pQMgrName: *mut MQCHAR, pHconn: *mut MQHCONN, pCompCode: *mut MQLONG, pReason: *mut MQLONG);

pub type MQ_CONNX_CALL = unsafe extern "C" fn(
    pQMgrName: *mut MQCHAR,
    pConnectOpts: *mut MQCNO,
    pHconn: *mut MQHCONN,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_CRTMH_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    pCrtMsgHOpts: MQPTR,
    pHmsg: *mut MQHMSG,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_CTL_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Operation: MQLONG,
    pControlOpts: MQPTR,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_DISC_CALL = unsafe extern "C" fn(pHconn: *mut MQHCONN, pCompCode: *mut MQLONG, pReason: *mut MQLONG);

pub type MQ_DLTMH_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    pHmsg: *mut MQHMSG,
    pDltMsgHOpts: MQPTR,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_DLTMP_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Hmsg: MQHMSG,
    pDltPropOpts: MQPTR,
    pName: MQPTR,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_GET_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Hobj: MQHOBJ,
    pMsgDesc: MQPTR,
    pGetMsgOpts: MQPTR,
    BufferLength: MQLONG,
    pBuffer: MQPTR,
    pDataLength: *mut MQLONG,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_INQ_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Hobj: MQHOBJ,
    SelectorCount: MQLONG,
    pSelectors: *mut MQLONG,
    IntAttrCount: MQLONG,
    pIntAttrs: *mut MQLONG,
    CharAttrLength: MQLONG,
    pCharAttrs: *mut MQCHAR,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_INQMP_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Hmsg: MQHMSG,
    pInqPropOpts: MQPTR,
    pName: MQPTR,
    pPropDesc: MQPTR,
    pType: *mut MQLONG,
    ValueLength: MQLONG,
    pValue: MQPTR,
    pDataLength: *mut MQLONG,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_MHBUF_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Hmsg: MQHMSG,
    pMsgHBufOpts: MQPTR,
    pName: MQPTR,
    pMsgDesc: MQPTR,
    BufferLength: MQLONG,
    pBuffer: MQPTR,
    pDataLength: *mut MQLONG,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_OPEN_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    pObjDesc: MQPTR,
    Options: MQLONG,
    pHobj: *mut MQHOBJ,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_PUT_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Hobj: MQHOBJ,
    pMsgDesc: MQPTR,
    pPutMsgOpts: MQPTR,
    BufferLength: MQLONG,
    pBuffer: MQPTR,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_PUT1_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    pObjDesc: MQPTR,
    pMsgDesc: MQPTR,
    pPutMsgOpts: MQPTR,
    BufferLength: MQLONG,
    pBuffer: MQPTR,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_SET_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Hobj: MQHOBJ,
    SelectorCount: MQLONG,
    pSelectors: *mut MQLONG,
    IntAttrCount: MQLONG,
    pIntAttrs: *mut MQLONG,
    CharAttrLength: MQLONG,
    pCharAttrs: *mut MQCHAR,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_SETMP_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Hmsg: MQHMSG,
    pSetPropOpts: MQPTR,
    pName: MQPTR,
    pPropDesc: MQPTR,
    Type: MQLONG,
    ValueLength: MQLONG,
    pValue: MQPTR,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_STAT_CALL =
    unsafe extern "C" fn(Hconn: MQHCONN, Type: MQLONG, pStatus: MQPTR, pCompCode: *mut MQLONG, pReason: *mut MQLONG);

pub type MQ_SUB_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    pSubDesc: MQPTR,
    pHobj: *mut MQHOBJ,
    pHsub: *mut MQHOBJ,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_SUBRQ_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Hsub: MQHOBJ,
    Action: MQLONG,
    pSubRqOpts: MQPTR,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

pub type MQ_XCNVC_CALL = unsafe extern "C" fn(
    Hconn: MQHCONN,
    Options: MQLONG,
    SourceCCSID: MQLONG,
    SourceLength: MQLONG,
    pSourceBuffer: *mut MQCHAR,
    TargetCCSID: MQLONG,
    TargetLength: MQLONG,
    pTargetBuffer: *mut MQCHAR,
    pDataLength: *mut MQLONG,
    pCompCode: *mut MQLONG,
    pReason: *mut MQLONG,
);

/// A function that a program registers with MQCB.
pub type MQCB_FUNCTION =
    unsafe extern "C" fn(Hconn: MQHCONN, pMsgDesc: MQPTR, pGetMsgOpts: MQPTR, pBuffer: MQPTR, pContext: *mut MQCBC);
