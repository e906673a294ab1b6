//! Structures that name objects and subscriptions.

use std::mem::offset_of;
use std::ptr::null_mut;

use crate::structure::padded;
use crate::*;

/// A string of any length, found by pointer or by offset from the enclosing structure.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCHARV {
    pub VSPtr: MQPTR,
    pub VSOffset: MQLONG,
    pub VSBufSize: MQLONG,
    pub VSLength: MQLONG,
    pub VSCCSID: MQLONG,
}

impl Default for MQCHARV {
    fn default() -> Self {
        Self { VSPtr: null_mut(), VSOffset: 0, VSBufSize: 0, VSLength: 0, VSCCSID: MQCCSI_APPL }
    }
}

/// Names the object to open.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQOD {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub ObjectType: MQLONG,
    pub ObjectName: MQCHAR48,
    pub ObjectQMgrName: MQCHAR48,
    pub DynamicQName: MQCHAR48,
    pub AlternateUserId: MQCHAR12,
    /// Version 2 starts here.
    pub RecsPresent: MQLONG,
    pub KnownDestCount: MQLONG,
    pub UnknownDestCount: MQLONG,
    pub InvalidDestCount: MQLONG,
    pub ObjectRecOffset: MQLONG,
    pub ResponseRecOffset: MQLONG,
    pub ObjectRecPtr: MQPTR,
    pub ResponseRecPtr: MQPTR,
    /// Version 3 starts here.
    pub AlternateSecurityId: MQBYTE40,
    pub ResolvedQName: MQCHAR48,
    pub ResolvedQMgrName: MQCHAR48,
    /// Version 4 starts here.
    pub ObjectString: MQCHARV,
    pub SelectionString: MQCHARV,
    pub ResObjectString: MQCHARV,
    pub ResolvedType: MQLONG,
}

impl Default for MQOD {
    fn default() -> Self {
        Self {
            StrucId: *MQOD_STRUC_ID,
            Version: MQOD_VERSION_1,
            ObjectType: MQOT_Q,
            ObjectName: [0; 48],
            ObjectQMgrName: [0; 48],
            DynamicQName: padded(b"AMQ.*"),
            AlternateUserId: [0; 12],
            RecsPresent: 0,
            KnownDestCount: 0,
            UnknownDestCount: 0,
            InvalidDestCount: 0,
            ObjectRecOffset: 0,
            ResponseRecOffset: 0,
            ObjectRecPtr: null_mut(),
            ResponseRecPtr: null_mut(),
            AlternateSecurityId: [0; 40],
            ResolvedQName: [0; 48],
            ResolvedQMgrName: [0; 48],
            ObjectString: MQCHARV::default(),
            SelectionString: MQCHARV::default(),
            ResObjectString: MQCHARV::default(),
            ResolvedType: 0,
        }
    }
}

impl Structure for MQOD {
    const STRUC_ID: [u8; 4] = *MQOD_STRUC_ID;
    const LENGTHS: &'static [usize] = &[
        offset_of!(Self, RecsPresent),
        offset_of!(Self, AlternateSecurityId),
        offset_of!(Self, ObjectString),
        size_of::<Self>(),
    ];
}

/// One destination in a distribution list.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQOR {
    pub ObjectName: MQCHAR48,
    pub ObjectQMgrName: MQCHAR48,
}

impl Default for MQOR {
    fn default() -> Self {
        Self { ObjectName: [0; 48], ObjectQMgrName: [0; 48] }
    }
}

/// The outcome for one destination in a distribution list.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQRR {
    pub CompCode: MQLONG,
    pub Reason: MQLONG,
}

impl Default for MQRR {
    fn default() -> Self {
        Self { CompCode: MQCC_OK, Reason: MQRC_NONE }
    }
}

/// Describes a subscription to MQSUB.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQSD {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
    pub ObjectName: MQCHAR48,
    pub AlternateUserId: MQCHAR12,
    pub AlternateSecurityId: MQBYTE40,
    pub SubExpiry: MQLONG,
    pub ObjectString: MQCHARV,
    pub SubName: MQCHARV,
    pub SubUserData: MQCHARV,
    pub SubCorrelId: MQBYTE24,
    pub PubPriority: MQLONG,
    pub PubAccountingToken: MQBYTE32,
    pub PubApplIdentityData: MQCHAR32,
    pub SelectionString: MQCHARV,
    pub SubLevel: MQLONG,
    pub ResObjectString: MQCHARV,
}

impl Default for MQSD {
    fn default() -> Self {
        Self {
            StrucId: *MQSD_STRUC_ID,
            Version: MQSD_VERSION_1,
            Options: MQSO_NONE,
            ObjectName: [0; 48],
            AlternateUserId: [0; 12],
            AlternateSecurityId: [0; 40],
            SubExpiry: MQEI_UNLIMITED,
            ObjectString: MQCHARV::default(),
            SubName: MQCHARV::default(),
            SubUserData: MQCHARV::default(),
            SubCorrelId: [0; 24],
            PubPriority: MQPRI_PRIORITY_AS_PUBLISHED,
            PubAccountingToken: [0; 32],
            PubApplIdentityData: [0; 32],
            SelectionString: MQCHARV::default(),
            SubLevel: 1,
            ResObjectString: MQCHARV::default(),
        }
    }
}

impl Structure for MQSD {
    const STRUC_ID: [u8; 4] = *MQSD_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Options of MQSUBRQ.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQSRO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
    pub NumPubs: MQLONG,
}

impl Default for MQSRO {
    fn default() -> Self {
        Self { StrucId: *MQSRO_STRUC_ID, Version: MQSRO_VERSION_1, Options: MQSRO_NONE, NumPubs: 0 }
    }
}

impl Structure for MQSRO {
    const STRUC_ID: [u8; 4] = *MQSRO_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}
