//! Refusing work for which there is no memory or no disk space, before it has changed anything.

pub mod disk;
pub mod memory;
