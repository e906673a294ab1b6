//! The error for stored or transmitted bytes that decode to an invalid value.

/// The error for bytes that have the right shape but describe nothing valid.
pub fn undecodable(why: impl Into<String>) -> std::io::Error {
    std::io::Error::new(std::io::ErrorKind::InvalidData, why.into())
}
