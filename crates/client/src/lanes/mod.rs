//! A program's side of its lanes. It decides nothing: it repeats the puts and gets that the engine has licensed.

mod attachments;
mod get;
mod licences;
mod put;
mod wait;

pub use attachments::ClientLanes;
pub use get::{GetProgress, GetResult};
pub use put::PutFallback;
