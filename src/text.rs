//! Programs whose own text is EBCDIC: which fields of each structure are text.
//!
//! Past this module, fixed fields are ASCII whoever wrote them.

use super::ascii_arguments::name_to_ascii;
use openmqi_abi::*;
use openmqi_model::CodePage;

/// A character field of a structure.
pub(super) enum TextField<'a> {
    /// A name, which may have been copied from ASCII such as `argv`. [`name_to_ascii`] allows for that.
    Name(&'a mut [u8]),
    Text(&'a mut [u8]),
}

impl TextField<'_> {
    pub fn bytes(&mut self) -> &mut [u8] {
        let (Self::Name(bytes) | Self::Text(bytes)) = self;
        bytes
    }

    pub fn make_ascii(&mut self, page: CodePage) {
        match self {
            Self::Name(name) => name_to_ascii(name, page),
            Self::Text(text) => page.field_to_ascii(text),
        }
    }
}

/// A structure that a program passes.
pub(super) trait Argument: Structure {
    /// Every character field after StrucId.
    fn text_fields(&mut self) -> Vec<TextField<'_>>;
}

macro_rules! arguments {
    ($($structure:ident { $($kind:ident($field:ident)),* $(,)? })*) => {$(
        impl Argument for $structure {
            fn text_fields(&mut self) -> Vec<TextField<'_>> {
                vec![$(TextField::$kind(self.$field.characters())),*]
            }
        }
    )*};
}

arguments! {
    MQBMHO {}
    MQBO {}
    MQCBD { Name(CallbackName) }
    MQCMHO {}
    MQCNO { Text(ApplName) }
    MQCSP {}
    MQCTLO {}
    MQDMHO {}
    MQDMPO {}
    MQGMO { Name(ResolvedQName), Text(GroupStatus), Text(SegmentStatus), Text(Segmentation) }
    MQIMPO { Text(TypeString) }
    MQMD {
        Name(Format), Name(ReplyToQ), Name(ReplyToQMgr), Text(UserIdentifier), Text(ApplIdentityData),
        Text(PutApplName), Text(PutDate), Text(PutTime), Text(ApplOriginData),
    }
    MQMHBO {}
    MQOD {
        Name(ObjectName), Name(ObjectQMgrName), Name(DynamicQName), Name(AlternateUserId), Name(ResolvedQName),
        Name(ResolvedQMgrName),
    }
    MQPD {}
    MQPMO { Name(ResolvedQName), Name(ResolvedQMgrName) }
    MQSRO {}
    MQSCO {}
    MQSD { Name(ObjectName), Name(AlternateUserId), Text(PubApplIdentityData) }
    MQSMPO {}
    MQSTS { Name(ObjectName), Name(ObjectQMgrName), Name(ResolvedObjectName), Name(ResolvedQMgrName) }
}

trait CharacterField {
    fn characters(&mut self) -> &mut [u8];
}

impl CharacterField for u8 {
    fn characters(&mut self) -> &mut [u8] {
        std::slice::from_mut(self)
    }
}

impl<const N: usize> CharacterField for [u8; N] {
    fn characters(&mut self) -> &mut [u8] {
        self
    }
}
