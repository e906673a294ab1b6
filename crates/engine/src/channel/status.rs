//! DISPLAY CHSTATUS for senders and receivers.

use super::sender::{Sender, Step};
use super::{Receiving, Traffic, advance};
use crate::Engine;
use crate::status::count;
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, Kind};
use openmqi_protocol::channel::Mark;

impl Engine {
    /// Of each sender that is started or stopped, or has a batch in doubt.
    pub(crate) fn sender_statuses(&self) -> impl Iterator<Item = Attributes> {
        let is_current = |sender: &&Sender| {
            sender.saved.started || sender.saved.doubt.is_some() || self.is_channel_stopped(&sender.saved.channel)
        };
        self.channels.senders.values().filter(is_current).filter_map(|it| self.sender_status(it, Kind::ChannelStatus))
    }

    /// What each end has on disk.
    pub(crate) fn saved_statuses(&self) -> Vec<Attributes> {
        let senders = self.channels.senders.values().filter(|sender| !sender.saved.partner.is_blank());
        let receivers = self.channels.marks.values().map(|(_, saved)| {
            let mut status = Attributes::defaults(Kind::SavedChannelStatus);
            status.extend([(A::CHANNEL, saved.channel.as_str().into()), (A::CHLTYPE, MQCHT_RECEIVER.into())]);
            status.set(A::RQMNAME, &*saved.partner.text());
            describe_mark(&mut status, saved.mark);
            status
        });
        let mut all: Vec<_> =
            senders.filter_map(|it| self.sender_status(it, Kind::SavedChannelStatus)).chain(receivers).collect();
        all.sort_by(|one, other| one.text(A::CHANNEL).cmp(other.text(A::CHANNEL)));
        all
    }

    fn sender_status(&self, sender: &Sender, kind: Kind) -> Option<Attributes> {
        let (saved, link) = (&sender.saved, sender.link.as_ref());
        let definition = link.map(|link| &link.definition).or(self.objects.get(Kind::SenderChannel, &saved.channel))?;
        let mut status = Attributes::defaults(kind);
        for attribute in
            [A::CHANNEL, A::CHLTYPE, A::CONNAME, A::CHANNEL_XMITQ, A::HBINT, A::BATCHSZ, A::CHANNEL_MAXMSGL]
        {
            status.set(attribute, definition.get(attribute)?.clone());
        }
        let state = match sender.step() {
            _ if sender.is_stopping => MQCHS_STOPPING,
            _ if !saved.started && self.is_channel_stopped(&saved.channel) => MQCHS_STOPPED,
            None if sender.due.is_none() => MQCHS_INACTIVE,
            None if sender.failures > 0 => MQCHS_RETRYING,
            None | Some(Step::Dialling | Step::Offered) => MQCHS_BINDING,
            Some(_) => MQCHS_RUNNING,
        };
        status.set(A::CHANNEL_STATUS, state);
        status.set(A::CAUSE, sender.cause.replace(char::is_control, " "));
        status.set(A::RQMNAME, &*saved.partner.text());
        describe_mark(&mut status, Mark { batch: saved.batch, count: 0, sequence: saved.sequence });
        if let Some(doubt) = &saved.doubt {
            let size = doubt.positions.len() as u32;
            status.extend([(A::INDOUBT, MQCHIDS_INDOUBT.into()), (A::CURMSGS, count(size).into())]);
            status.set(A::CURSEQNO, count(advance(saved.sequence, size, definition)));
            status.set(A::CURLUWID, format!("{:016X}", doubt.batch));
        }
        let (short, long, tries) =
            (definition.integer(A::SHORTRTY), definition.integer(A::LONGRTY), count(sender.failures));
        status.set(A::SHORTRTS, (short - tries).max(0));
        status.set(A::LONGRTS, (long - (tries - short).max(0)).max(0));
        let queue = self.queues.find(&openmqi_model::Name::new(definition.text(A::CHANNEL_XMITQ)));
        status.set(A::XQMSGSA, count(queue.map_or(0, |(_, queue)| queue.ready.len())));
        self.set_moment(&mut status, (A::CHSTADA, A::CHSTATI), sender.since);
        self.describe_traffic(&mut status, sender.traffic, A::BYTSSENT);
        if let Some((link, terms)) = link.and_then(|link| Some((link, link.terms.as_ref()?))) {
            status.set(A::CONNAME, link.place.as_str());
            let agreed =
                [(A::HBINT, terms.heartbeat), (A::BATCHSZ, terms.batch_size), (A::CHANNEL_MAXMSGL, terms.max_length)];
            status.extend(agreed.map(|(attribute, value)| (attribute, count(value).into())));
            link.tls.iter().for_each(|tls| crate::admission::describe_tls(&mut status, tls));
        }
        [A::BYTSRCVD, A::CURSHCNV, A::MCAUSER, A::RAPPLTAG].into_iter().for_each(|attribute| status.omit(attribute));
        Some(status)
    }

    /// Adds to a connection's status what only a receiver has or, for a client, takes that out.
    pub(crate) fn describe_receiver(&self, status: &mut Attributes, receiving: Option<&Receiving>) {
        let of_senders = [A::CHANNEL_XMITQ, A::XQMSGSA, A::SHORTRTS, A::LONGRTS, A::BYTSSENT, A::CAUSE];
        of_senders.into_iter().for_each(|attribute| status.omit(attribute));
        let Some(receiving) = receiving else {
            let counts = [A::MSGS, A::BATCHES, A::BATCHSZ, A::BYTSRCVD, A::LSTMSGDA, A::LSTMSGTI, A::RQMNAME];
            let marks = [A::INDOUBT, A::CURMSGS, A::CURSEQNO, A::LSTSEQNO, A::CURLUWID, A::LSTLUWID];
            return counts.into_iter().chain(marks).for_each(|attribute| status.omit(attribute));
        };
        status.extend([(A::CHLTYPE, MQCHT_RECEIVER.into()), (A::BATCHSZ, count(receiving.batch_size).into())]);
        status.set(A::RQMNAME, &*receiving.partner.text());
        if receiving.refused.is_some() {
            status.set(A::CHANNEL_STATUS, MQCHS_PAUSED);
        }
        describe_mark(status, self.mark_of(receiving.definition.text(A::CHANNEL), receiving.partner));
        self.describe_traffic(status, receiving.traffic, A::BYTSRCVD);
        [A::CURSHCNV, A::RAPPLTAG].into_iter().for_each(|attribute| status.omit(attribute));
    }

    fn describe_traffic(&self, status: &mut Attributes, traffic: Traffic, bytes: A) {
        let counts = [(A::MSGS, traffic.messages), (A::BATCHES, traffic.batches), (bytes, traffic.bytes)];
        status.extend(counts.map(|(attribute, number)| (attribute, count(number).into())));
        self.set_moment(status, (A::LSTMSGDA, A::LSTMSGTI), traffic.last);
    }
}

fn describe_mark(status: &mut Attributes, mark: Mark) {
    for (number, batch) in [(A::CURSEQNO, A::CURLUWID), (A::LSTSEQNO, A::LSTLUWID)] {
        status.extend([(number, count(mark.sequence).into()), (batch, format!("{:016X}", mark.batch).into())]);
    }
}
