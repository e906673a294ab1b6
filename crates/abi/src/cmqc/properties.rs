//! Structures of message handles and their properties.

use crate::*;

/// Options of MQBUFMH.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQBMHO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
}

impl Default for MQBMHO {
    fn default() -> Self {
        Self { StrucId: *MQBMHO_STRUC_ID, Version: MQBMHO_VERSION_1, Options: MQBMHO_DELETE_PROPERTIES }
    }
}

impl Structure for MQBMHO {
    const STRUC_ID: [u8; 4] = *MQBMHO_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Options of MQCRTMH.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCMHO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
}

impl Default for MQCMHO {
    fn default() -> Self {
        Self { StrucId: *MQCMHO_STRUC_ID, Version: MQCMHO_VERSION_1, Options: MQCMHO_NONE }
    }
}

impl Structure for MQCMHO {
    const STRUC_ID: [u8; 4] = *MQCMHO_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Options of MQDLTMH.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQDMHO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
}

impl Default for MQDMHO {
    fn default() -> Self {
        Self { StrucId: *MQDMHO_STRUC_ID, Version: MQDMHO_VERSION_1, Options: MQDMHO_NONE }
    }
}

impl Structure for MQDMHO {
    const STRUC_ID: [u8; 4] = *MQDMHO_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Options of MQDLTMP.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQDMPO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
}

impl Default for MQDMPO {
    fn default() -> Self {
        Self { StrucId: *MQDMPO_STRUC_ID, Version: MQDMPO_VERSION_1, Options: MQDMPO_NONE }
    }
}

impl Structure for MQDMPO {
    const STRUC_ID: [u8; 4] = *MQDMPO_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Options of MQINQMP.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQIMPO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
    pub RequestedEncoding: MQLONG,
    pub RequestedCCSID: MQLONG,
    pub ReturnedEncoding: MQLONG,
    pub ReturnedCCSID: MQLONG,
    pub Reserved1: MQLONG,
    pub ReturnedName: MQCHARV,
    pub TypeString: MQCHAR8,
}

impl Default for MQIMPO {
    fn default() -> Self {
        Self {
            StrucId: *MQIMPO_STRUC_ID,
            Version: MQIMPO_VERSION_1,
            Options: MQIMPO_NONE,
            RequestedEncoding: MQENC_NATIVE,
            RequestedCCSID: MQCCSI_APPL,
            ReturnedEncoding: MQENC_NATIVE,
            ReturnedCCSID: MQCCSI_UNDEFINED,
            Reserved1: 0,
            ReturnedName: MQCHARV::default(),
            TypeString: [0; 8],
        }
    }
}

impl Structure for MQIMPO {
    const STRUC_ID: [u8; 4] = *MQIMPO_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Options of MQMHBUF.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQMHBO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
}

impl Default for MQMHBO {
    fn default() -> Self {
        Self { StrucId: *MQMHBO_STRUC_ID, Version: MQMHBO_VERSION_1, Options: MQMHBO_PROPERTIES_IN_MQRFH2 }
    }
}

impl Structure for MQMHBO {
    const STRUC_ID: [u8; 4] = *MQMHBO_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Describes a message property.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQPD {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
    pub Support: MQLONG,
    pub Context: MQLONG,
    pub CopyOptions: MQLONG,
}

impl Default for MQPD {
    fn default() -> Self {
        Self {
            StrucId: *MQPD_STRUC_ID,
            Version: MQPD_VERSION_1,
            Options: MQPD_NONE,
            Support: MQPD_SUPPORT_OPTIONAL,
            Context: 0,
            CopyOptions: MQCOPY_DEFAULT,
        }
    }
}

impl Structure for MQPD {
    const STRUC_ID: [u8; 4] = *MQPD_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Options of MQSETMP.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQSMPO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
    pub ValueEncoding: MQLONG,
    pub ValueCCSID: MQLONG,
}

impl Default for MQSMPO {
    fn default() -> Self {
        Self {
            StrucId: *MQSMPO_STRUC_ID,
            Version: MQSMPO_VERSION_1,
            Options: MQSMPO_NONE,
            ValueEncoding: MQENC_NATIVE,
            ValueCCSID: MQCCSI_APPL,
        }
    }
}

impl Structure for MQSMPO {
    const STRUC_ID: [u8; 4] = *MQSMPO_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}
