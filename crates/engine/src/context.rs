//! Message context: who put a message, by default, passed on, or as the caller says.

use std::sync::Arc;

use super::connection::{Object, Target};
use super::shelf::Label;
use super::{ConnectionId, Engine};
use openmqi_abi::*;
use openmqi_model::{Context, Message, Origin, Padded, Property, rfh2};
use openmqi_protocol::{Handle, OpenOptions, PutOptions};

/// Each context option of a put, the open options that allow it, and the reason when none was given.
const PERMISSIONS: [(PutOptions, OpenOptions, Reason); 4] = [
    (PutOptions::SET_ALL_CONTEXT, OpenOptions::SET_ALL_CONTEXT, Reason::NOT_OPEN_FOR_SET_ALL),
    (
        PutOptions::SET_IDENTITY_CONTEXT,
        OpenOptions::SET_ALL_CONTEXT.union(OpenOptions::SET_IDENTITY_CONTEXT),
        Reason::NOT_OPEN_FOR_SET_IDENT,
    ),
    (
        PutOptions::PASS_ALL_CONTEXT,
        OpenOptions::SET_ALL_CONTEXT.union(OpenOptions::PASS_ALL_CONTEXT),
        Reason::NOT_OPEN_FOR_PASS_ALL,
    ),
    (PutOptions::PASS_IDENTITY_CONTEXT, OpenOptions::PUT_CONTEXT, Reason::NOT_OPEN_FOR_PASS_IDENT),
];

/// What MQOO_SAVE_ALL_CONTEXT keeps of the last message got.
pub(super) struct SavedContext {
    context: Context,
    /// Those marked MQPD_USER_CONTEXT.
    properties: Vec<Property>,
    /// A message that is passed on stays protected.
    protection: Option<Arc<str>>,
}

impl SavedContext {
    pub fn new(message: &Message, label: &Label) -> Self {
        let all = rfh2::all_properties(message);
        let properties = all.iter().filter(|property| property.context == MQPD_USER_CONTEXT).cloned().collect();
        let context = message.descriptor.context;
        let identity = label.stamp.as_ref().map_or(context.identity, |stamp| stamp.identity);
        Self { context: Context { identity, ..context }, properties, protection: message.protection.clone() }
    }
}

impl Engine {
    /// Turns the context that the caller gave into the one that its options ask for.
    pub(super) fn set_context(
        &self,
        id: ConnectionId,
        object: &Object,
        options: PutOptions,
        source: Handle,
        message: &mut Message,
    ) -> Result<(), Failure> {
        let option = options & PutOptions::CONTEXT;
        if let Some(&(_, needed, reason)) = PERMISSIONS.iter().find(|(asked, ..)| *asked == option) {
            object.require(needed, reason)?;
        }
        let connection = self.connection(id);
        let context = &mut message.descriptor.context;
        match option {
            PutOptions::NO_CONTEXT => *context = Context::default(),
            PutOptions::PASS_ALL_CONTEXT => {
                let saved = self.saved_context(id, source)?;
                *context = saved.context;
                message.protection = saved.protection.clone();
                message.properties.retain(|own| saved.properties.iter().all(|passed| passed.name != own.name));
                message.properties.extend_from_slice(&saved.properties);
            }
            PutOptions::PASS_IDENTITY_CONTEXT => context.identity = self.saved_context(id, source)?.context.identity,
            PutOptions::SET_ALL_CONTEXT | PutOptions::SET_IDENTITY_CONTEXT => {}
            _ => {
                context.identity = connection.identity;
                context.identity.user = object.alternate_user.unwrap_or(connection.identity.user);
            }
        }
        if !option.intersects(PutOptions::NO_CONTEXT | PutOptions::PASS_ALL_CONTEXT | PutOptions::SET_ALL_CONTEXT) {
            let application = connection.program.as_ref().map_or(Padded::BLANK, |program| program.name);
            context.origin = self.origin(MQAT_UNIX, application);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn origin(&self, application_type: i32, application: Padded<28>) -> Origin {
        let (date, time) = self.put_time.at(self.now);
        Origin { application_type, application, date, time, data: Padded::BLANK }
    }

    fn saved_context(&self, id: ConnectionId, handle: Handle) -> Result<&SavedContext, Failure> {
        match self.connection(id).handles.get(&handle) {
            Some(Object { options, target: Target::Queue(open), .. })
                if options.contains(OpenOptions::SAVE_ALL_CONTEXT) =>
            {
                let missing = || Reason::CONTEXT_NOT_AVAILABLE.because("the Context handle's last get took no message");
                open.saved_context.as_deref().ok_or_else(missing)
            }
            _ => Err(Reason::CONTEXT_HANDLE_ERROR.because("Context is no handle opened with MQOO_SAVE_ALL_CONTEXT")),
        }
    }
}
