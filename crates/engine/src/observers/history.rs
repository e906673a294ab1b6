//! Remembering each subscription's incidents, for `openmqi explain` to show.

use crate::state::clock::Now;
use crate::state::memory::Memory;
use crate::state::subscription::{SubscriptionId, Subscriptions};
use crate::state::subscription_history::Incident;
use crate::step::Step;
use crate::step::event::Event;

#[inline]
pub fn remember_incidents(step: &Step, subscriptions: &mut Subscriptions, memory: &Memory) {
    for event in step.events() {
        if let Event::Incident { subscription, what } = event {
            remember_incident(step.now, subscriptions, memory, *subscription, what);
        }
    }
}

fn remember_incident(
    now: Now,
    subscriptions: &mut Subscriptions,
    memory: &Memory,
    id: SubscriptionId,
    what: &Incident,
) {
    let Some(subscription) = subscriptions.get_mut(id) else { return };
    let payer = subscription.charge.payer().unwrap_or(&memory.ledger);
    let charge = match what.unusual_weight() {
        Some(bytes) if !payer.has_room(bytes) => return,
        bytes => bytes.map(|bytes| payer.charge(bytes)),
    };
    subscription.history.note(what.clone(), now.wall, charge);
}
