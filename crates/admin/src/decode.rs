//! What the types with a stored form share.

/// The error for bytes that have the right shape but describe nothing valid.
pub fn undecodable(why: impl Into<String>) -> std::io::Error {
    std::io::Error::new(std::io::ErrorKind::InvalidData, why.into())
}
