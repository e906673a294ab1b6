//! The sending end: reaching the partner, settling a batch that is in doubt, and trying again after a failure.

use std::mem;
use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{LinkEvent, LinkId, LinkOrder, Traffic, advance, out_of_turn};
use crate::Engine;
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, Kind};

use crate::clock::WallTime;
use crate::connection::{Object, Target};
use crate::queue::QueueId;
use crate::record::Stored;
use crate::resolve::Address;
use crate::shelf::Position;
use crate::work::Arrival;
use openmqi_model::Name;
use openmqi_protocol::channel::{Hindrance, Parcel, Receipt, Terms};
use openmqi_protocol::tls::Session;
use openmqi_protocol::{Answer, OpenOptions};

/// What a retry interval of 0 comes to.
const SOONEST: Duration = Duration::from_millis(20);

/// What outlives a restart. It is part of the stored format.
#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub(crate) struct SavedSender {
    pub(super) channel: String,
    /// Whether it runs, or tries to.
    pub(super) started: bool,
    pub(super) partner: Name,
    /// The number of the last message that the partner took.
    pub(super) sequence: u32,
    /// The batch in the partner's mark, unless it has taken the one in doubt.
    pub(super) batch: u64,
    pub(super) resets: bool,
    pub(super) doubt: Option<Doubt>,
}

impl SavedSender {
    /// Of the messages in doubt.
    pub fn serials(&self) -> impl Iterator<Item = u64> {
        self.doubt.iter().flat_map(|doubt| &doubt.positions).map(|position| position.serial)
    }
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct Doubt {
    pub batch: u64,
    pub queue: QueueId,
    pub positions: Vec<Position>,
}

#[derive(Default)]
pub(super) struct Sender {
    pub record: u64,
    pub saved: SavedSender,
    /// The batch in order, off its shelf. `None` stands for a non-persistent message that a restart lost.
    pub held: Vec<Option<Arrival>>,
    pub link: Option<Link>,
    pub due: Option<Duration>,
    /// Attempts since it last got anywhere.
    pub failures: u32,
    /// Why it is not moving messages, if it should be.
    pub cause: String,
    /// It is to end once its batch has.
    pub is_stopping: bool,
    pub since: Option<WallTime>,
    pub traffic: Traffic,
}

pub(super) struct Link {
    pub id: LinkId,
    /// As it was when the link was made.
    pub definition: Attributes,
    pub queue: QueueId,
    /// Its exclusive hold on the transmission queue.
    source: Object,
    pub place: String,
    pub tls: Option<Session>,
    pub terms: Option<Terms>,
    pub step: Step,
    /// What `held` goes as, until it is sent.
    pub parcels: Vec<Parcel>,
    pub bytes: usize,
    /// When BATCHINT ends.
    pub filling_until: Option<Duration>,
    pub last_message: Duration,
    pub last_word: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Dialling,
    Offered,
    Idle,
    /// The next message is being read from disk.
    Loading,
    Sent,
    /// The receiver has asked for time.
    Paused,
}

impl Sender {
    pub fn new(record: u64, channel: &str) -> Self {
        Self { record, saved: SavedSender { channel: channel.to_owned(), ..SavedSender::default() }, ..Self::default() }
    }

    pub fn step(&self) -> Option<Step> {
        self.link.as_ref().map(|link| link.step)
    }

    pub fn is_running(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.terms.is_some())
    }
}

impl Engine {
    pub(crate) fn restore_sender(&mut self, record: u64, saved: SavedSender) {
        // A lost message's place must not be given to another while the record still names it.
        self.last_serial = saved.serials().fold(self.last_serial, u64::max);
        let mut sender = Sender { record, ..Sender::default() };
        if let Some(Doubt { queue, positions, .. }) = &saved.doubt {
            sender.held = positions.iter().map(|&position| self.take_for_batch(*queue, position)).collect();
        }
        self.channels.senders.insert(saved.channel.clone(), Sender { saved, ..sender });
    }

    pub(super) fn save_sender(&mut self, sender: &Sender) {
        let mut saved = Box::new(sender.saved.clone());
        // One that only waits for its last receipt must not come back after a crash.
        saved.started &= !sender.is_stopping;
        self.store.set(sender.record, Stored::Sender(saved));
    }

    pub(super) fn take_for_batch(&mut self, queue: QueueId, position: Position) -> Option<Arrival> {
        let holder = self.queues.get_mut(queue).ok()?;
        let entry = holder.ready.remove(position)?;
        holder.taken += 1;
        Some(Arrival { queue, position, entry })
    }

    /// Drops the first `count` messages that it holds, and returns the rest to their places.
    pub(super) fn release_batch(&mut self, sender: &mut Sender, count: usize) {
        for (index, held) in mem::take(&mut sender.held).into_iter().enumerate() {
            let Some(held) = held else { continue };
            self.queues.get_mut(held.queue).into_iter().for_each(|queue| queue.taken -= 1);
            if index < count {
                self.store.drop_entry(held.position, &held.entry);
            } else {
                self.shelve(held);
            }
        }
    }

    /// The partner has the first `count` messages of the batch in doubt, and will never have the others.
    pub(super) fn end_doubt(&mut self, sender: &mut Sender, count: u32, definition: &Attributes) {
        let saved = &mut sender.saved;
        if let Some(doubt) = saved.doubt.take().filter(|_| count > 0) {
            (saved.batch, saved.sequence, saved.resets) =
                (doubt.batch, advance(saved.sequence, count, definition), false);
        }
        self.release_batch(sender, count as usize);
        self.save_sender(sender);
    }

    pub(super) fn act_on_time(&mut self, sender: &mut Sender) {
        sender.due = None;
        let outcome = match &mut sender.link {
            None => self.bind(sender),
            Some(link) if matches!(link.step, Step::Idle | Step::Paused) => {
                link.step = Step::Idle;
                self.send_next(sender)
            }
            Some(_) => Ok(()),
        };
        outcome.unwrap_or_else(|failure| self.fail(sender, failure));
    }

    pub(super) fn hear(&mut self, sender: &mut Sender, event: LinkEvent) {
        let Some(link) = &mut sender.link else { return };
        link.last_word = self.now.steady;
        let outcome = match (link.step, event) {
            (Step::Dialling, LinkEvent::Reached { place, tls }) => {
                (link.place, link.tls, link.step) = (place, tls, Step::Offered);
                return self.send_offer(link.id, &link.definition, None);
            }
            (step, LinkEvent::Answered(reply)) => reply.and_then(|success| match (step, success.answer) {
                (Step::Offered, Answer::Terms(terms)) => self.synchronise(sender, *terms),
                (Step::Sent, Answer::Receipt(receipt)) => self.accept_receipt(sender, receipt),
                _ => Err(out_of_turn()),
            }),
            _ => Err(out_of_turn()),
        };
        outcome.unwrap_or_else(|failure| self.fail(sender, failure));
    }

    /// Takes the transmission queue, and dials.
    fn bind(&mut self, sender: &mut Sender) -> Result<(), Failure> {
        let definition = self.plain_object(Kind::SenderChannel, &sender.saved.channel)?.clone();
        let name = Name::new(definition.text(A::CHANNEL_XMITQ));
        let open = self.resolve_queue(Address::local(name), OpenOptions::INPUT_EXCLUSIVE)?;
        let queue = open.path.base;
        if self.queues.get(queue)?.attributes.integer(A::USAGE) != MQUS_TRANSMISSION {
            return Err(Reason::XMIT_Q_USAGE_ERROR.because(format!("{name} lacks USAGE(XMITQ)")));
        }
        // Later messages would overtake that channel's.
        let has_doubt = |other: &Sender| other.saved.doubt.as_ref().is_some_and(|doubt| doubt.queue == queue);
        if let Some(other) = self.sender_where(has_doubt) {
            return Err(Reason::CF_CHANNEL_INDOUBT.because(format!("channel {other} has messages of {name} in doubt")));
        }
        let id = self.dial(&definition)?;
        let source = Object::new(OpenOptions::INPUT_EXCLUSIVE, Target::Queue(open));
        self.count_handle(&source, 1);
        self.queues.get_mut(queue)?.feeds_channel = true;
        sender.link = Some(Link {
            id,
            place: definition.text(A::CONNAME).to_owned(),
            definition,
            queue,
            source,
            tls: None,
            terms: None,
            step: Step::Dialling,
            parcels: Vec::new(),
            bytes: 0,
            filling_until: None,
            last_message: self.now.steady,
            last_word: self.now.steady,
        });
        Ok(())
    }

    /// Settles the batch in doubt by the partner's mark, and checks that the two ends count alike.
    fn synchronise(&mut self, sender: &mut Sender, terms: Terms) -> Result<(), Failure> {
        let definition = sender.link.as_ref().ok_or_else(out_of_turn)?.definition.clone();
        let (name, partner, mark) = (definition.text(A::CHANNEL), terms.queue_manager, terms.last);
        if let Some(doubt) = &sender.saved.doubt {
            let size = doubt.positions.len() as u32;
            let count = match mark.batch {
                _ if partner != sender.saved.partner => None,
                batch if batch == doubt.batch => Some(mark.count).filter(|&count| count <= size),
                batch => (batch == sender.saved.batch).then_some(0),
            };
            let unknown = || {
                Reason::CF_CHANNEL_INDOUBT.because(format!(
                    "{partner} cannot say whether {size} messages reached {}; find out, stop the channel, and run \
                     RESOLVE CHANNEL('{name}') ACTION(COMMIT) if they did, or ACTION(BACKOUT)",
                    sender.saved.partner
                ))
            };
            self.end_doubt(sender, count.ok_or_else(unknown)?, &definition);
        }
        let saved = &mut sender.saved;
        if partner != saved.partner && !saved.partner.is_blank() && !saved.resets {
            saved.sequence = mark.sequence;
        }
        if mark.sequence != saved.sequence && !saved.resets {
            let [own, theirs] = [saved.sequence, mark.sequence].map(|last| advance(last, 1, &definition));
            return Err(Reason::CF_MSG_SEQ_NUMBER_ERROR.because(format!(
                "the next message is number {own} and {partner} expects {theirs}, so one end has been remade or \
                 restored; to carry on, run RESET CHANNEL('{name}')"
            )));
        }
        (saved.partner, saved.batch) = (partner, mark.batch);
        let link = sender.link.as_mut().ok_or_else(out_of_turn)?;
        self.log_for_channel(name, format_args!("has reached {partner} at {}", link.place));
        (link.terms, link.step, link.last_message) = (Some(terms), Step::Idle, self.now.steady);
        self.send_next(sender)
    }

    fn accept_receipt(&mut self, sender: &mut Sender, Receipt { count, hindrance }: Receipt) -> Result<(), Failure> {
        let mut link = sender.link.take_if(|_| count as usize <= sender.held.len()).ok_or_else(out_of_turn)?;
        if count > 0 {
            let bytes = link.parcels.iter().take(count as usize).map(|parcel| parcel.message.length()).sum();
            sender.traffic.count(count as usize, bytes, self.now);
            (link.last_message, sender.failures) = (self.now.steady, 0);
        }
        if sender.saved.doubt.is_some() {
            self.end_doubt(sender, count, &link.definition);
        }
        link.parcels.clear();
        (link.bytes, link.step) = (0, Step::Idle);
        let link = sender.link.insert(link);
        let Some(Hindrance { failure, pause }) = hindrance.filter(|_| !sender.is_stopping) else {
            sender.cause.clear();
            return self.send_next(sender);
        };
        let failure = failure.reason.because(format!("on {}, {}", sender.saved.partner, failure.cause));
        let pause = Duration::from_millis(pause.ok_or_else(|| failure.clone())?.into());
        (link.step, sender.due, sender.cause) = (Step::Paused, Some(self.now.steady + pause), failure.to_string());
        Ok(())
    }

    /// Ends the link, and tries again as SHORTRTY and LONGRTY allow.
    pub(super) fn fail(&mut self, sender: &mut Sender, failure: Failure) {
        let (name, was_running) = (sender.saved.channel.clone(), sender.is_running());
        if sender.is_stopping {
            return self.end_sender(sender, "has stopped");
        }
        self.hang_up(sender);
        let cause = failure.to_string();
        if mem::replace(&mut sender.cause, cause.clone()) != cause {
            self.log_for_channel(&name, format_args!("has failed with {cause}"));
        }
        sender.failures = sender.failures.saturating_add(1);
        let setting =
            |attribute| self.objects.get(Kind::SenderChannel, &name).map_or(0, |it| it.integer(attribute) as u32);
        let seconds = match sender.failures {
            1 if was_running && setting(A::SHORTRTY) > 0 => 0,
            tries if tries <= setting(A::SHORTRTY) => setting(A::SHORTTMR),
            tries if tries <= setting(A::SHORTRTY) + setting(A::LONGRTY) => setting(A::LONGTMR),
            _ => {
                self.mark_stopped(Kind::SenderChannel, &name);
                return self.end_sender(sender, "has used up its retries, and is stopped");
            }
        };
        sender.due = Some(self.now.steady + Duration::from_secs(seconds.into()).max(SOONEST));
    }

    /// A batch that is in doubt stays so.
    pub(super) fn end_sender(&mut self, sender: &mut Sender, how: &str) {
        self.hang_up(sender);
        (sender.saved.started, sender.is_stopping) = (false, false);
        self.save_sender(sender);
        self.log_for_channel(&sender.saved.channel, how);
    }

    pub(super) fn hang_up(&mut self, sender: &mut Sender) {
        sender.due = None;
        let Some(link) = sender.link.take() else { return };
        self.channels.orders.push_back((link.id, LinkOrder::HangUp));
        self.queues.get_mut(link.queue).into_iter().for_each(|queue| queue.feeds_channel = false);
        if sender.saved.doubt.is_none() {
            self.release_batch(sender, 0);
        }
        self.release(link.source);
    }
}
