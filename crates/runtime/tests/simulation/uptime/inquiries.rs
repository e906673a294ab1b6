//! The calls that only look: MQINQ, DISPLAY and `explain`. They must count the messages in a lane, and change nothing.

use std::ops::RangeInclusive;

use openmqi_abi::{MQIA_CURRENT_Q_DEPTH, Reason};
use openmqi_admin::{Attribute, Listing, Response, Value};
use openmqi_protocol::{Answer, Question, Request};

use super::Uptime;
use crate::model::{Checked, Destination, ProgramId};
use crate::requests;
use crate::rig::Backend;

#[derive(Clone, Copy, Debug)]
pub enum Inquiry {
    /// By MQINQ.
    Depth(Destination),
    DisplayQueue(usize),
    DisplayQueueStatus(usize),
    DisplaySubscriptionStatus,
    ExplainTopic(usize),
}

impl Uptime<'_> {
    pub fn inquire(&mut self, program: ProgramId, inquiry: Inquiry) -> Checked {
        let request = match inquiry {
            Inquiry::Depth(place) => {
                Request::Inquire { handle: self.handle(program, place)?, selectors: vec![MQIA_CURRENT_Q_DEPTH] }
            }
            Inquiry::DisplayQueue(queue) => requests::command(&format!("DISPLAY QLOCAL(Q{queue}) CURDEPTH")),
            Inquiry::DisplayQueueStatus(queue) => display_status(queue),
            Inquiry::DisplaySubscriptionStatus => requests::command("DISPLAY SBSTATUS(*) ALL"),
            Inquiry::ExplainTopic(topic) => {
                Request::Explain(Box::new(Question::Topic { topic: requests::topic_string(Some(topic)), level: 9 }))
            }
        };
        let id = self.connections[program].id;
        self.rig.backend.submit(id, request);
        let replies = self.replies();
        let answer = match &replies[..] {
            [(to, reply)] if *to == id => reply.as_ref().map(|it| &it.answer).map_err(|failure| failure.reason),
            _ => return Err(format!("{inquiry:?} gave {replies:?}")),
        };
        match (inquiry, answer) {
            (Inquiry::Depth(place), Ok(Answer::Values(values))) => self.check_depth(place, values[0].as_ref()),
            (
                Inquiry::DisplayQueue(queue) | Inquiry::DisplayQueueStatus(queue),
                Ok(Answer::Command(Response::Objects(listings))),
            ) => {
                let place = Destination::Queue(queue);
                if matches!(inquiry, Inquiry::DisplayQueueStatus(_)) {
                    check_within(
                        "MSGSIN",
                        place,
                        shown(listings, Attribute::MSGSIN),
                        self.model.possible_arrivals(place),
                    )?;
                }
                self.check_depth(place, shown(listings, Attribute::CURDEPTH))
            }
            (Inquiry::DisplaySubscriptionStatus, Ok(Answer::Command(_)) | Err(Reason::NO_SUBSCRIPTION))
            | (Inquiry::ExplainTopic(_), Ok(Answer::Explained(_))) => Ok(()),
            _ => Err(format!("{inquiry:?} gave {answer:?}")),
        }
    }

    /// MSGSIN starts at the number of messages recovered, some of which expired before the model could see them.
    pub(super) fn note_recovered_arrivals(&mut self) {
        for &queue in self.model.definitions.keys() {
            self.rig.backend.submit(self.observer, display_status(queue));
            if let Some(Ok(Answer::Command(Response::Objects(listings)))) = self.rig.reply(self.observer)
                && let Some(&Value::Integer(count)) = shown(&listings, Attribute::MSGSIN)
            {
                self.model.arrived.insert(Destination::Queue(queue), count as usize);
            }
        }
    }

    fn check_depth(&mut self, place: Destination, shown: Option<&Value>) -> Checked {
        let possible = self.model.possible_depths(place);
        self.run.count("depths compared");
        if possible.start() == possible.end() {
            self.run.count("depths compared exactly");
        }
        check_within("CURDEPTH", place, shown, possible)
    }
}

fn display_status(queue: usize) -> Request {
    requests::command(&format!("DISPLAY QSTATUS(Q{queue}) ALL"))
}

fn shown(listings: &[Listing], wanted: Attribute) -> Option<&Value> {
    listings.first()?.attributes.iter().find(|(attribute, _)| *attribute == wanted).map(|(_, value)| value)
}

fn check_within(name: &str, place: Destination, shown: Option<&Value>, possible: RangeInclusive<usize>) -> Checked {
    match shown {
        Some(&Value::Integer(number)) if possible.contains(&(number as usize)) => Ok(()),
        _ => Err(format!("{name} of {place:?} is {shown:?}, and should be in {possible:?}")),
    }
}
