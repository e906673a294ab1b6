//! The vocabulary of authority records: the authorities, the types of object they apply to, and who holds them.

mod authorities;
mod profile;
mod record;
mod request;

pub use crate::keywords::{GROUP, PRINCIPAL};
pub use authorities::{Authorities, ObjectType};
pub use profile::{CLASS_PROFILE, OWN_PROFILE, is_generic, profile_matches, specificity};
pub use record::{AuthorityRecord, Entity};
pub use request::{AuthorityAction, AuthorityRequest};
