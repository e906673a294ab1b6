//! The commands on sender and receiver channels.

use super::Traffic;
use super::sender::{Sender, Step};
use crate::record::RecordKind;
use crate::{Engine, Role};
use openmqi_abi::*;
use openmqi_admin::{Attribute as A, Attributes, ChannelCommand, Kind, Kinds, StopChannel};
use openmqi_model::Name;
use openmqi_protocol::channel::{Mark, addresses_in};

impl Engine {
    /// Which kind of channel has this name. Only a client's definition may share one.
    pub(crate) fn channel_kind(&self, name: &str) -> Option<Kind> {
        Kinds::RUNNING_CHANNELS.iter().find(|&kind| self.objects.get(kind, name).is_some())
    }

    pub(crate) fn execute_on_channel(&mut self, name: &str, command: ChannelCommand) -> Result<(), Failure> {
        match command {
            ChannelCommand::Ping { length } => self.ping_channel(name, length),
            ChannelCommand::Reset { next } => self.reset_channel(name, next),
            ChannelCommand::Resolve { commit } => self.resolve_channel(name, commit),
        }
    }

    fn channel_of_kind(&self, name: &str, kind: Kind) -> Result<&Attributes, Failure> {
        match self.channel_kind(name) {
            Some(found) if found != kind => {
                Err(Reason::CF_WRONG_CHANNEL_TYPE.because(format!("this command is not for a channel like {name}")))
            }
            _ => self.plain_object(kind, name),
        }
    }

    pub(super) fn runnable_sender(&self, name: &str) -> Result<&Attributes, Failure> {
        let definition = self.channel_of_kind(name, Kind::SenderChannel)?;
        self.fail_if_quiescing(true)?;
        if self.config.role == Role::Guest {
            let cause = "not supported: channels in an embedded queue manager; start it with strmqm";
            return Err(Reason::FUNCTION_NOT_SUPPORTED.because(cause));
        }
        check_complete(definition).map(|()| definition)
    }

    /// One that is retrying tries at once.
    pub(crate) fn start_sender(&mut self, name: &str, ignore_state: bool) -> Result<(), Failure> {
        self.runnable_sender(name)?;
        match self.channels.senders.get(name).filter(|sender| sender.link.is_some()) {
            Some(sender) if sender.is_stopping || !ignore_state => return Err(in_use(name)),
            Some(_) => {}
            None => self.with_sender(name, Self::begin_sending),
        }
        self.remove_object(Kind::ChannelStatus, name);
        Ok(())
    }

    pub(super) fn begin_sending(&mut self, sender: &mut Sender) {
        (sender.failures, sender.due) = (0, Some(self.now.steady));
        (sender.since, sender.traffic) = (Some(self.now.wall), Traffic::default());
        sender.cause.clear();
        if !std::mem::replace(&mut sender.saved.started, true) {
            self.save_sender(sender);
        }
    }

    /// Says whether there was anything to stop. Unless forced, a batch that has been sent gets its receipt first.
    pub(crate) fn stop_sender(&mut self, stop: &StopChannel) -> bool {
        let is_meant = |sender: &Sender| {
            let place = sender.link.as_ref().map_or("", |link| &link.place).to_lowercase();
            let is_at = |address: &String| *address == place || place.split('(').next() == Some(address);
            sender.saved.started && stop.address.as_ref().is_none_or(is_at)
        };
        let is_meant = self.channels.senders.get(&stop.name).is_some_and(is_meant);
        if is_meant {
            self.with_sender(&stop.name, |engine, sender| {
                sender.cause.clear();
                sender.is_stopping = true;
                if stop.force || sender.step() != Some(Step::Sent) {
                    engine.end_sender(sender, "has stopped");
                } else {
                    engine.save_sender(sender);
                }
            });
        }
        is_meant
    }

    fn reset_channel(&mut self, name: &str, next: i32) -> Result<(), Failure> {
        let kind = self.channel_kind(name).filter(|&kind| kind == Kind::ReceiverChannel).unwrap_or(Kind::SenderChannel);
        let wrap = self.channel_of_kind(name, kind)?.integer(A::SEQWRAP);
        if !(1..=wrap).contains(&next) {
            return Err(
                Reason::CF_MSG_SEQ_NUMBER_ERROR.because(format!("SEQNUM takes 1 to the channel's SEQWRAP({wrap})"))
            );
        }
        self.check_settled(name)?;
        let sequence = next as u32 - 1;
        if kind == Kind::SenderChannel {
            self.with_sender(name, |engine, sender| {
                (sender.saved.sequence, sender.saved.resets) = (sequence, true);
                sender.due = sender.due.map(|_| engine.now.steady);
                engine.save_sender(sender);
            });
            return Ok(());
        }
        let partners = self.channels.marks.keys().filter(|(channel, _)| channel == name).map(|&(_, partner)| partner);
        let mut partners: Vec<_> = partners.collect();
        partners.extend(partners.is_empty().then_some(Name::BLANK));
        for partner in partners {
            self.set_mark(name, partner, Mark { sequence, ..self.mark_of(name, partner) });
        }
        Ok(())
    }

    fn resolve_channel(&mut self, name: &str, commit: bool) -> Result<(), Failure> {
        let definition = self.channel_of_kind(name, Kind::SenderChannel)?.clone();
        if self.channels.senders.get(name).is_some_and(Sender::is_running) {
            return Err(in_use(name));
        }
        self.with_sender(name, |engine, sender| {
            if sender.saved.doubt.is_some() {
                let count = if commit { sender.held.len() as u32 } else { 0 };
                engine.end_doubt(sender, count, &definition);
                engine.log_for_channel(
                    name,
                    if commit { "has dropped its batch in doubt" } else { "will resend its batch" },
                );
            }
        });
        Ok(())
    }

    /// Fails if the channel is running, or has a batch in doubt.
    fn check_settled(&self, name: &str) -> Result<(), Failure> {
        let sender = self.channels.senders.get(name);
        if sender.is_some_and(Sender::is_running) || self.receivers(name).next().is_some() {
            Err(in_use(name))
        } else if sender.is_some_and(|sender| sender.saved.doubt.is_some()) {
            let cause = format!("channel {name} has a batch in doubt; start it, or use RESOLVE CHANNEL");
            Err(Reason::CF_CHANNEL_INDOUBT.because(cause))
        } else {
            Ok(())
        }
    }

    /// Drops what a channel that is being deleted has saved.
    pub(crate) fn forget_channel(&mut self, name: &str) -> Result<(), Failure> {
        if self.channels.senders.get(name).is_some_and(|sender| sender.saved.started) {
            return Err(in_use(name));
        }
        self.check_settled(name)?;
        if let Some(sender) = self.channels.senders.remove(name) {
            self.store.remove(RecordKind::Channel, sender.record);
        }
        self.forget_marks(name);
        Ok(())
    }

    /// The checks on a definition that the attribute table cannot make.
    pub(crate) fn check_channel(&self, channel: &Attributes) -> Result<(), Failure> {
        let (kind, name) = (channel.kind(), channel.text(A::CHANNEL));
        if self.channel_kind(name).is_some_and(|other| other != kind) {
            return Err(Reason::CF_OBJECT_WRONG_TYPE.because(format!("{name} is a channel of another type")));
        }
        if kind == Kind::SenderChannel && kind.default_object() != Some(name) {
            check_complete(channel)
        } else {
            Ok(())
        }
    }
}

fn check_complete(sender: &Attributes) -> Result<(), Failure> {
    if sender.text(A::CHANNEL_XMITQ).is_empty() {
        return Err(Reason::CF_XMIT_Q_NAME_ERROR.because("a sender needs an XMITQ"));
    }
    let unusable = |failure: Failure| format!("a sender needs a CONNAME, and {}", failure.cause);
    addresses_in(sender.text(A::CONNAME)).map(drop).map_err(|it| Reason::CF_MISSING_CONN_NAME.because(unusable(it)))
}

fn in_use(name: &str) -> Failure {
    Reason::CF_CHANNEL_IN_USE.because(format!("channel {name} is running; stop it first"))
}
