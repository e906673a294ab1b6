//! What a message's group fields say of its place in a group and in a logical message.

use super::{Group, Id};
use openmqi_abi::*;

/// Where an item stands in logical order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupPosition {
    pub group: Id,
    pub sequence_number: i32,
    pub offset: i32,
}

impl Group {
    pub fn place(&self) -> GroupPosition {
        GroupPosition { group: self.id, sequence_number: self.sequence_number, offset: self.offset }
    }

    /// Whether it has no message flags, so that a version-1 MQMD is enough for it.
    pub fn is_plain(&self) -> bool {
        self.flags == MQMF_NONE
    }

    pub fn is_in_group(&self) -> bool {
        self.flags & (MQMF_MSG_IN_GROUP | MQMF_LAST_MSG_IN_GROUP) != 0
    }

    pub fn is_segment(&self) -> bool {
        self.flags & (MQMF_SEGMENT | MQMF_LAST_SEGMENT) != 0
    }

    pub fn allows_segmentation(&self) -> bool {
        self.flags & MQMF_SEGMENTATION_ALLOWED != 0
    }

    pub fn ends_message(&self) -> bool {
        !self.is_segment() || self.flags & MQMF_LAST_SEGMENT != 0
    }

    /// Whether its sequence number, offset and length are valid, and the item after it has a later position.
    pub fn is_coherent(&self) -> bool {
        let has_end =
            !self.is_segment() || self.original_length >= 0 && self.offset.checked_add(self.original_length).is_some();
        self.sequence_number >= 1
            && self.offset >= 0
            && has_end
            && self.successor().is_none_or(|next| next > self.place())
    }

    /// The place of the item that must follow, unless this one ends its logical message and its group.
    pub fn successor(&self) -> Option<GroupPosition> {
        if !self.ends_message() {
            Some(GroupPosition { offset: self.offset.saturating_add(self.original_length), ..self.place() })
        } else if self.is_in_group() && self.flags & MQMF_LAST_MSG_IN_GROUP == 0 {
            Some(GroupPosition { group: self.id, sequence_number: self.sequence_number.saturating_add(1), offset: 0 })
        } else {
            None
        }
    }

    /// The MQGMO's GroupStatus, SegmentStatus and Segmentation.
    pub fn statuses(&self) -> (u8, u8, u8) {
        let status = |any, last, [none, some, ending]: [u8; 3]| match any {
            false => none,
            true if self.flags & last == 0 => some,
            true => ending,
        };
        (
            status(
                self.is_in_group(),
                MQMF_LAST_MSG_IN_GROUP,
                [MQGS_NOT_IN_GROUP, MQGS_MSG_IN_GROUP, MQGS_LAST_MSG_IN_GROUP],
            ),
            status(self.is_segment(), MQMF_LAST_SEGMENT, [MQSS_NOT_A_SEGMENT, MQSS_SEGMENT, MQSS_LAST_SEGMENT]),
            if self.allows_segmentation() { MQSEG_ALLOWED } else { MQSEG_INHIBITED },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_that_would_follow_itself_is_not_coherent() {
        for (flags, sequence_number, offset, original_length, expected) in [
            (MQMF_NONE, 1, 0, MQOL_UNDEFINED, true),
            (MQMF_SEGMENT, 1, 0, 16, true),
            (MQMF_LAST_SEGMENT, 1, 16, 0, true),
            (MQMF_SEGMENT, 1, 0, 0, false),
            (MQMF_SEGMENT, 1, -16, 16, false),
            (MQMF_LAST_SEGMENT, 1, i32::MAX, 1, false),
            (MQMF_MSG_IN_GROUP, i32::MAX, 0, MQOL_UNDEFINED, false),
        ] {
            let group = Group { id: Id::NONE, sequence_number, offset, flags, original_length };
            assert_eq!(group.is_coherent(), expected, "{group:?}");
        }
    }
}
