//! Structures that concern a whole connection.

use std::mem::offset_of;
use std::ptr::null_mut;

use crate::*;

/// Where to check that a certificate has not been revoked.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQAIR {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub AuthInfoType: MQLONG,
    pub AuthInfoConnName: [MQCHAR; 264],
    pub LDAPUserNamePtr: *mut MQCHAR,
    pub LDAPUserNameOffset: MQLONG,
    pub LDAPUserNameLength: MQLONG,
    pub LDAPPassword: MQCHAR32,
    /// Version 2 starts here.
    pub OCSPResponderURL: MQCHAR256,
}

impl Default for MQAIR {
    fn default() -> Self {
        Self {
            StrucId: *MQAIR_STRUC_ID,
            Version: MQAIR_VERSION_1,
            AuthInfoType: MQAIT_CRL_LDAP,
            AuthInfoConnName: [0; 264],
            LDAPUserNamePtr: null_mut(),
            LDAPUserNameOffset: 0,
            LDAPUserNameLength: 0,
            LDAPPassword: [0; 32],
            OCSPResponderURL: [0; 256],
        }
    }
}

impl Structure for MQAIR {
    const STRUC_ID: [u8; 4] = *MQAIR_STRUC_ID;
    const LENGTHS: &'static [usize] = &[offset_of!(Self, OCSPResponderURL), size_of::<Self>()];
}

/// How a connection may be moved between queue managers.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQBNO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub ApplType: MQLONG,
    pub Timeout: MQLONG,
    pub Options: MQLONG,
}

impl Default for MQBNO {
    fn default() -> Self {
        Self {
            StrucId: *MQBNO_STRUC_ID,
            Version: MQBNO_VERSION_1,
            ApplType: 0,
            Timeout: -1,
            Options: MQBNO_OPTIONS_NONE,
        }
    }
}

impl Structure for MQBNO {
    const STRUC_ID: [u8; 4] = *MQBNO_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// Options of MQBEGIN.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQBO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
}

impl Default for MQBO {
    fn default() -> Self {
        Self { StrucId: *MQBO_STRUC_ID, Version: MQBO_VERSION_1, Options: MQBO_NONE }
    }
}

impl Structure for MQBO {
    const STRUC_ID: [u8; 4] = *MQBO_STRUC_ID;
    const LENGTHS: &'static [usize] = &[size_of::<Self>()];
}

/// TLS settings of a client connection.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQSCO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub KeyRepository: MQCHAR256,
    pub CryptoHardware: MQCHAR256,
    pub AuthInfoRecCount: MQLONG,
    pub AuthInfoRecOffset: MQLONG,
    pub AuthInfoRecPtr: *mut MQAIR,
    /// Version 2 starts here.
    pub KeyResetCount: MQLONG,
    pub FipsRequired: MQLONG,
    /// Version 3 starts here.
    pub EncryptionPolicySuiteB: [MQLONG; 4],
    /// Version 4 starts here.
    pub CertificateValPolicy: MQLONG,
    /// Version 5 starts here.
    pub CertificateLabel: MQCHAR64,
    /// Version 6 starts here.
    pub KeyRepoPasswordPtr: MQPTR,
    pub KeyRepoPasswordOffset: MQLONG,
    pub KeyRepoPasswordLength: MQLONG,
    /// Version 7 starts here.
    pub HTTPSCertValidation: MQLONG,
    pub HTTPSCertRevocation: MQLONG,
    pub HTTPSKeyStorePtr: MQPTR,
    pub HTTPSKeyStoreOffset: MQLONG,
    pub HTTPSKeyStoreLength: MQLONG,
}

impl Default for MQSCO {
    fn default() -> Self {
        Self {
            StrucId: *MQSCO_STRUC_ID,
            Version: MQSCO_VERSION_1,
            KeyRepository: [0; 256],
            CryptoHardware: [0; 256],
            AuthInfoRecCount: 0,
            AuthInfoRecOffset: 0,
            AuthInfoRecPtr: null_mut(),
            KeyResetCount: 0,
            FipsRequired: 0,
            EncryptionPolicySuiteB: [1, 0, 0, 0],
            CertificateValPolicy: 0,
            CertificateLabel: [0; 64],
            KeyRepoPasswordPtr: null_mut(),
            KeyRepoPasswordOffset: 0,
            KeyRepoPasswordLength: 0,
            HTTPSCertValidation: 0,
            HTTPSCertRevocation: 0,
            HTTPSKeyStorePtr: null_mut(),
            HTTPSKeyStoreOffset: 0,
            HTTPSKeyStoreLength: 0,
        }
    }
}

impl Structure for MQSCO {
    const STRUC_ID: [u8; 4] = *MQSCO_STRUC_ID;
    const LENGTHS: &'static [usize] = &[
        offset_of!(Self, KeyResetCount),
        offset_of!(Self, EncryptionPolicySuiteB),
        offset_of!(Self, CertificateValPolicy),
        offset_of!(Self, CertificateLabel),
        offset_of!(Self, KeyRepoPasswordPtr),
        offset_of!(Self, HTTPSCertValidation),
        size_of::<Self>(),
    ];
}

/// Credentials offered on connecting.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCSP {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub AuthenticationType: MQLONG,
    pub Reserved1: MQBYTE4,
    pub CSPUserIdPtr: MQPTR,
    pub CSPUserIdOffset: MQLONG,
    pub CSPUserIdLength: MQLONG,
    pub Reserved2: MQBYTE8,
    pub CSPPasswordPtr: MQPTR,
    pub CSPPasswordOffset: MQLONG,
    pub CSPPasswordLength: MQLONG,
    /// Version 2 starts here.
    pub Reserved3: MQBYTE8,
    pub InitialKeyPtr: MQPTR,
    pub InitialKeyOffset: MQLONG,
    pub InitialKeyLength: MQLONG,
    /// Version 3 starts here.
    pub Reserved4: MQBYTE8,
    pub TokenPtr: MQPTR,
    pub TokenOffset: MQLONG,
    pub TokenLength: MQLONG,
}

impl Default for MQCSP {
    fn default() -> Self {
        Self {
            StrucId: *MQCSP_STRUC_ID,
            Version: MQCSP_VERSION_1,
            AuthenticationType: MQCSP_AUTH_NONE,
            Reserved1: [0; 4],
            CSPUserIdPtr: null_mut(),
            CSPUserIdOffset: 0,
            CSPUserIdLength: 0,
            Reserved2: [0; 8],
            CSPPasswordPtr: null_mut(),
            CSPPasswordOffset: 0,
            CSPPasswordLength: 0,
            Reserved3: [0; 8],
            InitialKeyPtr: null_mut(),
            InitialKeyOffset: 0,
            InitialKeyLength: 0,
            Reserved4: [0; 8],
            TokenPtr: null_mut(),
            TokenOffset: 0,
            TokenLength: 0,
        }
    }
}

impl Structure for MQCSP {
    const STRUC_ID: [u8; 4] = *MQCSP_STRUC_ID;
    const LENGTHS: &'static [usize] = &[offset_of!(Self, Reserved3), offset_of!(Self, Reserved4), size_of::<Self>()];
}

/// Options of MQCONNX.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQCNO {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub Options: MQLONG,
    /// Version 2 starts here.
    pub ClientConnOffset: MQLONG,
    pub ClientConnPtr: MQPTR,
    /// Version 3 starts here.
    pub ConnTag: MQBYTE128,
    /// Version 4 starts here.
    pub SSLConfigPtr: *mut MQSCO,
    pub SSLConfigOffset: MQLONG,
    /// Version 5 starts here.
    pub ConnectionId: MQBYTE24,
    pub SecurityParmsOffset: MQLONG,
    pub SecurityParmsPtr: *mut MQCSP,
    /// Version 6 starts here.
    pub CCDTUrlPtr: *mut MQCHAR,
    pub CCDTUrlOffset: MQLONG,
    pub CCDTUrlLength: MQLONG,
    pub Reserved: MQBYTE8,
    /// Version 7 starts here.
    pub ApplName: MQCHAR28,
    pub Reserved2: MQBYTE4,
    /// Version 8 starts here.
    pub BalanceParmsPtr: *mut MQBNO,
    pub BalanceParmsOffset: MQLONG,
    pub Reserved3: MQBYTE4,
}

impl Default for MQCNO {
    fn default() -> Self {
        Self {
            StrucId: *MQCNO_STRUC_ID,
            Version: MQCNO_VERSION_1,
            Options: MQCNO_NONE,
            ClientConnOffset: 0,
            ClientConnPtr: null_mut(),
            ConnTag: [0; 128],
            SSLConfigPtr: null_mut(),
            SSLConfigOffset: 0,
            ConnectionId: [0; 24],
            SecurityParmsOffset: 0,
            SecurityParmsPtr: null_mut(),
            CCDTUrlPtr: null_mut(),
            CCDTUrlOffset: 0,
            CCDTUrlLength: 0,
            Reserved: [0; 8],
            ApplName: [b' '; 28],
            Reserved2: [0; 4],
            BalanceParmsPtr: null_mut(),
            BalanceParmsOffset: 0,
            Reserved3: [0; 4],
        }
    }
}

impl Structure for MQCNO {
    const STRUC_ID: [u8; 4] = *MQCNO_STRUC_ID;
    const LENGTHS: &'static [usize] = &[
        offset_of!(Self, ClientConnOffset),
        offset_of!(Self, ConnTag),
        offset_of!(Self, SSLConfigPtr),
        offset_of!(Self, ConnectionId),
        offset_of!(Self, CCDTUrlPtr),
        offset_of!(Self, ApplName),
        offset_of!(Self, BalanceParmsPtr),
        size_of::<Self>(),
    ];
}

/// What MQSTAT reports.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MQSTS {
    pub StrucId: MQCHAR4,
    pub Version: MQLONG,
    pub CompCode: MQLONG,
    pub Reason: MQLONG,
    pub PutSuccessCount: MQLONG,
    pub PutWarningCount: MQLONG,
    pub PutFailureCount: MQLONG,
    pub ObjectType: MQLONG,
    pub ObjectName: MQCHAR48,
    pub ObjectQMgrName: MQCHAR48,
    pub ResolvedObjectName: MQCHAR48,
    pub ResolvedQMgrName: MQCHAR48,
    /// Version 2 starts here.
    pub ObjectString: MQCHARV,
    pub SubName: MQCHARV,
    pub OpenOptions: MQLONG,
    pub SubOptions: MQLONG,
}

impl Default for MQSTS {
    fn default() -> Self {
        Self {
            StrucId: *MQSTS_STRUC_ID,
            Version: MQSTS_VERSION_1,
            CompCode: MQCC_OK,
            Reason: MQRC_NONE,
            PutSuccessCount: 0,
            PutWarningCount: 0,
            PutFailureCount: 0,
            ObjectType: MQOT_Q,
            ObjectName: [0; 48],
            ObjectQMgrName: [0; 48],
            ResolvedObjectName: [0; 48],
            ResolvedQMgrName: [0; 48],
            ObjectString: MQCHARV::default(),
            SubName: MQCHARV::default(),
            OpenOptions: 0,
            SubOptions: 0,
        }
    }
}

impl Structure for MQSTS {
    const STRUC_ID: [u8; 4] = *MQSTS_STRUC_ID;
    const LENGTHS: &'static [usize] = &[offset_of!(Self, ObjectString), size_of::<Self>()];
}
