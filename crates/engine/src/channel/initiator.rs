//! Channels that start and stop with no command: by a trigger, and with the queue manager.

use crate::queue::Queue;
use crate::{Engine, Role};
use openmqi_admin::{Attribute as A, Command, Kind};
use openmqi_model::trigger::Trigger;
use openmqi_model::{Name, Padded};

const INITIATION_QUEUE: Name = Padded(*b"SYSTEM.CHANNEL.INITQ                            ");

impl Engine {
    /// Adds the default channels where an earlier release made the queue manager, and resumes those that were running.
    pub(crate) fn start_channels(&mut self) -> Result<(), openmqi_abi::Failure> {
        for kind in [Kind::SenderChannel, Kind::ReceiverChannel] {
            let is_missing =
                |name: &&str| self.objects.iter(kind).next().is_none() && self.channel_kind(name).is_none();
            if let Some(name) = kind.default_object().filter(is_missing) {
                self.execute(Command::define(kind, name, Vec::new()), Padded::BLANK)?;
            }
        }
        if self.starts_channels() {
            while let Some(name) = self.sender_where(|sender| sender.saved.started && sender.due.is_none()) {
                self.with_sender(&name, Self::begin_sending);
            }
            if let Some((id, _)) = self.queues.find(&INITIATION_QUEUE) {
                self.triggers.note_input_handles(id, 1, 1);
            }
        }
        Ok(())
    }

    /// Ends every link. A sender that was started will be again after a restart.
    pub(crate) fn suspend_channels(&mut self) {
        while let Some(name) = self.sender_where(|sender| sender.link.is_some() || sender.due.is_some()) {
            self.with_sender(&name, |engine, sender| {
                if sender.is_stopping { engine.end_sender(sender, "has stopped") } else { engine.hang_up(sender) }
            });
        }
        let mut receivers: Vec<_> = self.receivers("").map(|(id, _)| id).collect();
        receivers.sort_unstable();
        receivers.into_iter().for_each(|id| self.close_receiver(id));
    }

    /// For a stop, which saves non-persistent messages only from their shelves. They stay in doubt.
    pub(crate) fn shelve_batches_in_doubt(&mut self) {
        while let Some(name) = self.sender_where(|sender| !sender.held.is_empty()) {
            self.with_sender(&name, |engine, sender| engine.release_batch(sender, 0));
        }
    }

    /// Whether the queue manager itself acts on the triggers for this initiation queue.
    pub(crate) fn initiates_channels_from(&self, queue: &Queue) -> bool {
        queue.name == INITIATION_QUEUE && queue.handles.input == 0 && self.starts_channels()
    }

    fn starts_channels(&self) -> bool {
        self.config.role == (Role::Server { starts_controlled: true }) && !self.quiescing
    }

    /// TRIGDATA or the process's USERDATA names the channel; failing those, it is the one that has the queue as XMITQ.
    pub(crate) fn trigger_channel(&mut self, trigger: &Trigger) {
        let (data, user_data, queue) = (trigger.data.text(), trigger.user_data.text(), trigger.queue.text());
        let named = [data, user_data].into_iter().find(|name| !name.is_empty());
        let found = self.objects.iter(Kind::SenderChannel).find(|channel| match &named {
            Some(name) => channel.text(A::CHANNEL) == name,
            None => channel.text(A::CHANNEL_XMITQ) == queue,
        });
        let Some(name) = found.map(|channel| channel.text(A::CHANNEL).to_owned()) else {
            let name = named.unwrap_or("(unnamed)".into());
            return self.log_for_channel(&name, format_args!("was triggered by {queue}, and there is no such sender"));
        };
        let is_started = self.channels.senders.get(&name).is_some_and(|sender| sender.saved.started);
        if !is_started && !self.is_channel_stopped(&name) {
            self.with_sender(&name, Self::begin_sending);
        }
    }
}
