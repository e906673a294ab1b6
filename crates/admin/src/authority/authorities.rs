//! The authorities, and the types of object that each can be held on.

use bitflags::bitflags;

use crate::kind::{OBJECT_TYPES, ObjectTypeDescription};
use crate::{Attribute, Kind, Value};
use openmqi_abi::*;

bitflags! {
    /// Each is named as in MQSC, and its bit is numbered by its PCF constant.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Authorities: u32 {
        const ALTUSR = 1 << MQAUTH_ALT_USER_AUTHORITY;
        const BROWSE = 1 << MQAUTH_BROWSE;
        const CHG = 1 << MQAUTH_CHANGE;
        const CLR = 1 << MQAUTH_CLEAR;
        const CONNECT = 1 << MQAUTH_CONNECT;
        const CRT = 1 << MQAUTH_CREATE;
        const DLT = 1 << MQAUTH_DELETE;
        const DSP = 1 << MQAUTH_DISPLAY;
        const GET = 1 << MQAUTH_INPUT;
        const INQ = 1 << MQAUTH_INQUIRE;
        const PUT = 1 << MQAUTH_OUTPUT;
        const PASSALL = 1 << MQAUTH_PASS_ALL_CONTEXT;
        const PASSID = 1 << MQAUTH_PASS_IDENTITY_CONTEXT;
        const SET = 1 << MQAUTH_SET;
        const SETALL = 1 << MQAUTH_SET_ALL_CONTEXT;
        const SETID = 1 << MQAUTH_SET_IDENTITY_CONTEXT;
        const CTRL = 1 << MQAUTH_CONTROL;
        const CTRLX = 1 << MQAUTH_CONTROL_EXTENDED;
        const PUB = 1 << MQAUTH_PUBLISH;
        const SUB = 1 << MQAUTH_SUBSCRIBE;
        const RESUME = 1 << MQAUTH_RESUME;
        const SYSTEM = 1 << MQAUTH_SYSTEM;
    }
}

impl Authorities {
    pub const CONTEXT: Self = Self::PASSALL.union(Self::PASSID).union(Self::SETALL).union(Self::SETID);
    const ADMINISTRATIVE: Self =
        Self::CHG.union(Self::CLR).union(Self::DLT).union(Self::DSP).union(Self::CTRL).union(Self::CTRLX);

    /// The authorities that an MQAUTH constant stands for on one type of object. ALL, ALLADM and ALLMQI never include
    /// CRT.
    pub fn of_constant(constant: i32, object_type: ObjectType) -> Result<Self, Failure> {
        let all = object_type.authorities() - Self::CRT;
        let single = |bit: u32| Self::from_bits(1u32.checked_shl(bit)?).filter(|&it| (all | Self::CRT).contains(it));
        match constant {
            MQAUTH_NONE => Ok(Self::empty()),
            MQAUTH_ALL => Ok(all),
            MQAUTH_ALL_ADMIN => Ok(all & Self::ADMINISTRATIVE),
            MQAUTH_ALL_MQI => Ok(all - Self::ADMINISTRATIVE - Self::SYSTEM),
            _ => single(constant as u32).ok_or_else(|| {
                let (given, word) = (Attribute::AUTHLIST.show_value(&constant.into()), object_type.word());
                Reason::CF_AUTH_VALUE_ERROR.because(format!("{given} is no authority on objects of the type {word}"))
            }),
        }
    }

    /// As [`Authorities::of_constant`], for an MQSC word in upper or lower case.
    pub fn of_word(word: &str, object_type: ObjectType) -> Result<Self, Failure> {
        let unknown = || Reason::CF_AUTH_VALUE_ERROR.because(format!("'{word}' is no authority"));
        Self::of_constant(
            Attribute::AUTHLIST.constant_for(&word.to_ascii_uppercase()).ok_or_else(unknown)?,
            object_type,
        )
    }

    /// The authorities that a list of single constants names.
    pub fn listed(list: Option<&Value>) -> Self {
        let Some(Value::Integers(constants)) = list else { return Self::empty() };
        Self::from_bits_truncate(constants.iter().filter_map(|&bit| 1u32.checked_shl(bit as u32)).fold(0, |a, b| a | b))
    }

    pub fn to_list(self) -> Value {
        let constants = self.iter().map(|one| one.bits().trailing_zeros() as i32);
        Value::Integers(if self.is_empty() { vec![MQAUTH_NONE] } else { constants.collect() })
    }

    /// The authorities' names, as `setmqaut` spells them.
    pub fn words(self) -> impl Iterator<Item = String> {
        self.iter_names().map(|(name, _)| name.to_ascii_lowercase())
    }

    /// Adds the weaker context authorities that the stronger ones include.
    pub fn with_implied(self) -> Self {
        match () {
            () if self.contains(Self::SETALL) => self | Self::CONTEXT,
            () if self.intersects(Self::SETID | Self::PASSALL) => self | Self::PASSID,
            () => self,
        }
    }
}

/// A type of object that authority is held on, by its MQOT constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ObjectType(pub(super) i32);

impl ObjectType {
    pub const CHANNEL: Self = Self(MQOT_CHANNEL);
    pub const QUEUE: Self = Self(MQOT_Q);
    pub const QUEUE_MANAGER: Self = Self(MQOT_Q_MGR);
    pub const REMOTE_QUEUE_MANAGER: Self = Self(MQOT_REMOTE_Q_MGR_NAME);
    pub const TOPIC: Self = Self(MQOT_TOPIC);

    pub fn new(constant: i32) -> Option<Self> {
        Self(constant).description().map(|_| Self(constant))
    }

    /// By its name in MQSC, or by the short form that `setmqaut` takes.
    pub fn named(word: &str) -> Option<Self> {
        let word = word.to_ascii_uppercase();
        let found = OBJECT_TYPES.iter().find(|known| known.word == word || known.abbreviation == Some(&word));
        found.map(|known| Self(known.constant))
    }

    /// The type whose records cover a kind of object, or the objects that a status is of.
    pub fn of(kind: Kind) -> Option<Self> {
        kind.object_type().map(Self)
    }

    fn description(self) -> Option<&'static ObjectTypeDescription> {
        OBJECT_TYPES.iter().find(|known| known.constant == self.0)
    }

    pub fn constant(self) -> i32 {
        self.0
    }

    pub fn word(self) -> String {
        Attribute::AUTH_OBJTYPE.show_value(&self.0.into()).to_ascii_lowercase()
    }

    /// The authorities that can be held on objects of this type.
    pub fn authorities(self) -> Authorities {
        use Authorities as A;
        let constants = self.description().map_or(&[][..], |description| description.authorities);
        let own: A = constants.iter().map(|constant| A::from_bits_truncate(1 << constant)).collect();
        own | A::CRT | A::CHG | A::DLT | A::DSP
    }
}
