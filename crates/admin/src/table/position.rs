//! An attribute is its position in the table.

/// An attribute of some kinds of object. The constants are named by MQSC keyword, except that `DESCR` is a queue's
/// description and `QMGR_DESCR` the queue manager's: their selectors differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attribute(u16);

impl Attribute {
    pub(crate) const fn at(position: usize) -> Attribute {
        Attribute(position as u16)
    }

    pub(crate) const fn position(self) -> usize {
        self.0 as usize
    }
}
