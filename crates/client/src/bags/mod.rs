//! The MQAI's data bags. They belong to the process and not to a connection, and any thread may use one.

mod bag;
mod commands;
mod execute;
mod from_pcf;
mod item;
mod table;
mod to_pcf;

pub use bag::Bag;
pub use execute::{Execution, execute};
pub use item::{BagItem, BagText, BagValue, FilterOperator, wrong_type};
pub use table::{Bags, MAX_BAGS, lock};
