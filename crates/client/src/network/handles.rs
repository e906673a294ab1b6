//! A reconnecting client's open handles, each with the requests that make it again.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use openmqi_abi::*;
use openmqi_model::Name;
use openmqi_protocol::{
    Answer, CloseOptions, Fingerprint, Handle, ObjectDescriptor, OpenOptions, Reply, Request, Restoration, Subscribe,
    SubscribeOptions as S, TopicName,
};

/// How many of the messages last got from a subscription's queue are known, and so not sent again if retained.
const REMEMBERED_RECEIPTS: usize = 4096;

#[derive(Default)]
pub(super) struct Handles {
    /// In the order of their opening, so each comes after those that it names.
    recipes: BTreeMap<Handle, Recipe>,
    /// Those whose queues had gone, as a temporary one has until its maker reconnects. Each use tries again.
    adrift: BTreeSet<Handle>,
    /// For each queue of a subscription that gets the retained publications when it is made again, oldest first.
    receipts: BTreeMap<Handle, VecDeque<Fingerprint>>,
}

/// Requests of which the first that succeeds will do.
type Ways = Vec<Request>;

#[derive(Default)]
struct Recipe {
    /// For a subscription's queue whose handle the program has closed.
    first: Ways,
    ways: Ways,
    /// What all that opens, and the program has closed.
    surplus: Vec<Handle>,
}

impl Recipe {
    fn of(ways: Ways) -> Self {
        Self { ways, ..Self::default() }
    }

    fn subscription(&mut self) -> Option<&mut Subscribe> {
        if let [Request::Subscribe(request)] = &mut self.ways[..] { Some(request) } else { None }
    }

    fn is_for_writing(&self) -> bool {
        matches!(self.ways[..], [Request::Open { options, .. }] if !options.intersects(OpenOptions::READING))
    }

    fn follow(&self, call: &mut impl FnMut(&Request) -> Reply) -> Result<(), Failure> {
        for ways in [&self.first, &self.ways] {
            let mut outcome = Ok(());
            for request in ways {
                outcome = call(request).map(drop);
                // On a broken connection, a late reply could pass for that of the next way.
                if outcome.as_ref().err().is_none_or(|failure| failure.reason == Reason::CONNECTION_BROKEN) {
                    break;
                }
            }
            outcome?;
        }
        let mut closes = self.surplus.iter().map(|&handle| Request::Close { handle, options: CloseOptions::empty() });
        closes.try_for_each(|close| call(&close).map(drop))
    }
}

impl Handles {
    /// For a request that succeeded.
    pub fn observe(&mut self, request: &Request, answer: &Answer) {
        match (request, answer) {
            (&Request::Open { handle, ref object, options }, Answer::Opened(opened)) => {
                let open = |name: Name, dynamic_name: Name| {
                    let object = Box::new(ObjectDescriptor { name, dynamic_name, ..(**object).clone() });
                    Request::Open { handle, object, options }
                };
                // A dynamic queue is made again by name, or else found.
                let dynamic = opened.created.map(|name| vec![open(object.name, name), open(name, name)]);
                self.recipes.insert(handle, Recipe::of(dynamic.unwrap_or_else(|| vec![request.clone()])));
                self.adrift.remove(&handle);
            }
            (Request::Subscribe(given), Answer::Subscribed(subscribed)) => {
                let mut again = given.clone();
                let own = subscribed.resumed_with.unwrap_or(given.options);
                if own.contains(S::DURABLE) {
                    again.options = (given.options & S::ALTERNATE_USER_AUTHORITY) | (own & S::MANAGED) | S::RESUME;
                    again.topic = TopicName { object: Name::BLANK, string: subscribed.topic.clone() };
                } else {
                    again.options = (given.options - S::RESUME - S::ALTER) | S::CREATE;
                    again.settings.correlation_id = subscribed.settings.correlation_id;
                    if !given.options.intersects(S::NEW_PUBLICATIONS_ONLY | S::PUBLICATIONS_ON_REQUEST) {
                        self.receipts.entry(subscribed.queue_handle).or_default();
                    }
                }
                again.restoration =
                    Some(Box::new(Restoration { facts: subscribed.facts.clone(), received: Vec::new() }));
                self.recipes.insert(given.subscription_handle, Recipe::of(vec![Request::Subscribe(again)]));
            }
            (&Request::Close { handle, options }, _) => self.close(handle, options),
            _ => {}
        }
    }

    pub fn counts_receipts_on(&self, queue: Handle) -> bool {
        self.receipts.contains_key(&queue)
    }

    /// The program has got this message for good.
    pub fn note_receipt(&mut self, queue: Handle, message: Fingerprint) {
        let Some(receipts) = self.receipts.get_mut(&queue) else { return };
        if receipts.len() == REMEMBERED_RECEIPTS {
            receipts.pop_front();
        }
        receipts.push_back(message);
    }

    /// A close with an unknown outcome may have removed this durable subscription. If so, it counts as expired.
    pub fn may_have_ended(&mut self, handle: Handle) {
        if let Some(request) = self.recipes.get_mut(&handle).and_then(Recipe::subscription)
            && let Some(restoration) = request.restoration.as_mut().filter(|_| request.options.contains(S::RESUME))
        {
            restoration.facts.expires = Some(0);
        }
    }

    /// A subscription and its queue have a handle each, and either can outlast the other.
    fn close(&mut self, handle: Handle, options: CloseOptions) {
        self.receipts.remove(&handle);
        self.adrift.remove(&handle);
        let mut closed = self.recipes.remove(&handle).unwrap_or_default();
        for recipe in self.recipes.values_mut() {
            let Some(request) = recipe.subscription() else { continue };
            let spare = request.queue_handle;
            if request.destination.unwrap_or(spare) != handle {
                continue;
            }
            if request.destination.is_some() && request.options.contains(S::CREATE) {
                if !options.intersects(CloseOptions::DELETE | CloseOptions::DELETE_PURGE) {
                    recipe.first = claiming_least(&closed.ways);
                }
                recipe.surplus.push(handle);
            } else {
                request.destination = None;
                recipe.surplus.push(spare);
            }
        }
        let has_queue = closed.surplus.is_empty();
        if let Some(request) = closed.subscription().filter(|it| has_queue && it.destination.is_none()) {
            if request.options.contains(S::CREATE) || options.contains(CloseOptions::REMOVE_SUB) {
                if !request.options.contains(S::MANAGED) {
                    return;
                }
                // One that has ended leaves a queue to which nothing comes.
                let left_out = S::NEW_PUBLICATIONS_ONLY | S::RESUME | S::ALTER;
                request.options = (request.options - left_out) | S::CREATE | S::PUBLICATIONS_ON_REQUEST;
                (request.name, request.settings) = Default::default();
                request.restoration.iter_mut().for_each(|restoration| restoration.facts.id = Default::default());
            }
            let queue = request.queue_handle;
            self.recipes.insert(queue, Recipe { surplus: vec![handle], ..closed });
        }
    }

    /// Another queue manager that lacks a queue is of no use. On the same one, the queue has merely been deleted.
    pub fn restore(&mut self, mut call: impl FnMut(&Request) -> Reply, is_same: bool) -> Result<(), Failure> {
        self.adrift.clear();
        for (&handle, recipe) in &mut self.recipes {
            if let Some(request) = recipe.subscription()
                && let Some(receipts) = self.receipts.get(&request.destination.unwrap_or(request.queue_handle))
                && let Some(restoration) = &mut request.restoration
            {
                restoration.received = receipts.iter().copied().collect();
            }
            match recipe.follow(&mut call) {
                Err(failure) if failure.reason == Reason::UNKNOWN_OBJECT_NAME && is_same && recipe.is_for_writing() => {
                    self.adrift.insert(handle);
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// What must succeed before this request can be made.
    pub fn reopening_for(&self, request: &Request) -> Option<Request> {
        let handle = match request {
            Request::Put(put) => put.target.handle()?,
            Request::Inquire { handle, .. } | Request::Set { handle, .. } | Request::Close { handle, .. } => *handle,
            _ => return None,
        };
        self.recipes.get(self.adrift.get(&handle)?)?.ways.first().cloned()
    }
}

/// Opens a queue so that a subscription may name it, and if possible so that no reader is in the way.
fn claiming_least(ways: &[Request]) -> Ways {
    let with = |access: OpenOptions| {
        ways.iter().cloned().map(move |mut way| {
            if let Request::Open { options, .. } = &mut way
                && options.intersects(OpenOptions::READING)
            {
                *options = (*options & OpenOptions::ALTERNATE_USER_AUTHORITY) | access;
            }
            way
        })
    };
    with(OpenOptions::BROWSE).chain(with(OpenOptions::INPUT_SHARED)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_leads_to_the_next_way_and_a_break_does_not() {
        for (first, expected) in [
            (Reason::OBJECT_ALREADY_EXISTS, (Ok(()), 0)),
            (Reason::CONNECTION_BROKEN, (Err(Reason::CONNECTION_BROKEN), 1)),
        ] {
            let mut replies = vec![Ok(Answer::Done.into()), Err(first.because(""))];
            let outcome = Recipe::of(vec![Request::Begin; 2]).follow(&mut |_| replies.pop().unwrap());
            assert_eq!((outcome.map_err(|failure| failure.reason), replies.len()), expected);
        }
    }
}
