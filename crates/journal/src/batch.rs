//! Keys, and the atomic group of changes that callers build. A batch is held in its stored encoding.

const SET: u8 = 1;
const REMOVE: u8 = 2;
/// The bytes that a set takes besides its value: operation, kind, id and length.
pub(super) const SET_OVERHEAD: u64 = 18;

/// Names a value. Keys sort by kind, then by id.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub kind: u8,
    pub id: u64,
}

/// Changes that become durable together or not at all, and apply in order.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    bytes: Vec<u8>,
}

impl Batch {
    /// An empty batch with room for this many bytes.
    pub fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes) }
    }

    /// Gives `key` the value that `write_value` appends. The closure must leave the earlier bytes alone.
    pub fn set(&mut self, key: Key, write_value: impl FnOnce(&mut Vec<u8>)) {
        self.begin(SET, key);
        let length_at = self.bytes.len();
        self.bytes.extend_from_slice(&0u64.to_le_bytes());
        let value_at = self.bytes.len();
        write_value(&mut self.bytes);
        let length = (self.bytes.len() - value_at) as u64;
        self.bytes[length_at..value_at].copy_from_slice(&length.to_le_bytes());
    }

    /// Begins a set whose value its caller will write after the batch's bytes.
    pub(super) fn begin_set(&mut self, key: Key, length: u64) {
        self.begin(SET, key);
        self.bytes.extend_from_slice(&length.to_le_bytes());
    }

    /// Removes `key`, if it has a value.
    pub fn remove(&mut self, key: Key) {
        self.begin(REMOVE, key);
    }

    /// Whether the batch changes nothing.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// The size of the encoded changes.
    pub fn byte_len(&self) -> usize {
        self.bytes.len()
    }

    /// The changes in order: a key with its new value, or with `None` for a removal.
    pub fn changes(&self) -> impl Iterator<Item = (Key, Option<&[u8]>)> {
        changes_in(&self.bytes)
    }

    /// Adds the changes that another batch encodes. If they are malformed, it adds nothing and returns `false`.
    #[must_use]
    pub fn extend(&mut self, encoded: &[u8]) -> bool {
        let mut rest = encoded;
        while !rest.is_empty() {
            if take_change(&mut rest).is_none() {
                return false;
            }
        }
        self.bytes.extend_from_slice(encoded);
        true
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn begin(&mut self, operation: u8, key: Key) {
        self.bytes.extend_from_slice(&[operation, key.kind]);
        self.bytes.extend_from_slice(&key.id.to_le_bytes());
    }
}

/// The changes that a batch's bytes encode, as far as they are well formed.
pub fn changes_in(mut bytes: &[u8]) -> impl Iterator<Item = (Key, Option<&[u8]>)> {
    std::iter::from_fn(move || take_change(&mut bytes))
}

/// Decodes the change at the front of `bytes`, or gives `None` if there is no whole one.
pub(super) fn take_change<'a>(bytes: &mut &'a [u8]) -> Option<(Key, Option<&'a [u8]>)> {
    let [operation, kind] = take(bytes)?;
    let key = Key { kind, id: take_u64(bytes)? };
    match operation {
        SET => Some((key, Some(take_counted(bytes)?))),
        REMOVE => Some((key, None)),
        _ => None,
    }
}

pub(super) fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

pub(super) fn take_u64(bytes: &mut &[u8]) -> Option<u64> {
    take(bytes).map(u64::from_le_bytes)
}

pub(super) fn take_counted<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = usize::try_from(take_u64(bytes)?).ok()?;
    bytes.split_off(..length)
}
