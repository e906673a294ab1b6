//! Distribution lists: one handle of the program's that stands for a handle on each of several queues.

use super::connection::{Connection, OpenObject};
use super::handle_numbers::new_handle;
use openmqi_abi::*;
use openmqi_model::CodePage;
use openmqi_protocol::{CloseOptions, Handle, ObjectDescriptor, OpenOptions, Opened, Success};

/// How a call ended for each destination.
pub type Outcomes<T> = Vec<Result<Success<T>, Failure>>;

impl Connection {
    /// Opens each queue. There is a handle if any of them could be opened.
    pub fn open_list(
        &mut self,
        objects: Vec<ObjectDescriptor>,
        options: OpenOptions,
        page: CodePage,
    ) -> Result<(Option<Handle>, Outcomes<Opened>), Failure> {
        let forbidden = OpenOptions::READING | OpenOptions::INQUIRE | OpenOptions::SET;
        if !options.contains(OpenOptions::OUTPUT) || options.intersects(forbidden) {
            return Err(Reason::OPTIONS_ERROR.because("a distribution list can be opened only for output"));
        }
        let opened: Vec<_> = objects.into_iter().map(|object| self.open_member(object, options, page)).collect();
        let members: Vec<_> = opened.iter().map(|opened| opened.as_ref().ok().map(|&(handle, _)| handle)).collect();
        let handle = members.iter().any(Option::is_some).then(new_handle);
        if let Some(handle) = handle {
            let name = format!("a list of {} queues", members.len());
            self.objects.insert(handle, OpenObject { name, page, destination: Default::default() });
            self.lists.insert(handle, members);
        }
        Ok((handle, opened.into_iter().map(|opened| opened.map(|(_, opened)| opened.into())).collect()))
    }

    fn open_member(
        &mut self,
        object: ObjectDescriptor,
        options: OpenOptions,
        page: CodePage,
    ) -> Result<(Handle, Opened), Failure> {
        let name = object.name;
        let (handle, opened) = self.open(object, options, page)?;
        if opened.created.is_some() {
            self.close(handle, CloseOptions::DELETE)?;
            return Err(Reason::Q_TYPE_ERROR.because(format!("{name} is a model queue, which a list cannot name")));
        }
        Ok((handle, opened))
    }
}
