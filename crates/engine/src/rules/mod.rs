//! The rules of the MQI: security, queuing and publish/subscribe. They know nothing of the features or the observers.

pub mod authority;
pub mod connection;
pub mod hierarchy;
pub mod limits;
pub mod objects;
pub mod protection;
pub mod pubsub;
pub mod queuing;
pub mod resolve;
