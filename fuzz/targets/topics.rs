//! Topic patterns, in a real engine and against a reference. The first byte of each line says what it does.

#![no_main]

use openmqi_abi::*;
use openmqi_fuzz::{FuzzedQueueManager, Input, PatternPart, matches, put, samples, subscription, target};
use openmqi_protocol::{CloseOptions, Handle, ObjectDescriptor, PutOptions, Request, SubscribeOptions as S};

target!(run, seeds, "/# /+ #/ +/ // * ? %* %? %% é shop");

struct ReferenceSubscriber {
    handle: i32,
    pattern: String,
    by_character: bool,
}

impl ReferenceSubscriber {
    fn wants(&self, topic: &str) -> bool {
        if self.by_character {
            let (mut rest, mut pattern) = (self.pattern.chars(), Vec::new());
            while let Some(character) = rest.next() {
                pattern.push(match character {
                    '*' => PatternPart::Many,
                    '?' => PatternPart::One,
                    '%' => PatternPart::Literal(rest.next().expect("a lone % should be refused")),
                    other => PatternPart::Literal(other),
                });
            }
            return matches(&pattern, &topic.chars().collect::<Vec<_>>());
        }
        let wild = |level| match level {
            "#" => PatternPart::Many,
            "+" => PatternPart::One,
            other => PatternPart::Literal(other),
        };
        matches(&self.pattern.split('/').map(wild).collect::<Vec<_>>(), &topic.split('/').collect::<Vec<_>>())
    }

    fn count(&self, manager: &mut FuzzedQueueManager, id: openmqi_engine::ConnectionId) -> usize {
        std::iter::from_fn(|| manager.get(id, Handle(self.handle))).count()
    }
}

fn run(mut input: Input) {
    let mut manager = FuzzedQueueManager::start();
    let id = manager.connect();
    let (mut subscribers, mut retained) = (Vec::<ReferenceSubscriber>::new(), std::collections::BTreeSet::new());
    for handle in (1..64).step_by(2) {
        if input.is_empty() {
            break;
        }
        let (action, text) = (input.byte() % 5, input.line());
        match action {
            // The queue manager's own topics are hidden from wildcards.
            _ if text.starts_with('$') || text.starts_with("SYSTEM") => {}
            0 | 1 => {
                let scheme = if action == 1 { S::WILDCARD_CHAR } else { S::WILDCARD_TOPIC };
                if manager.call(id, subscription(handle, "", &text, "", scheme)).is_ok() {
                    let new = ReferenceSubscriber { handle, pattern: text, by_character: action == 1 };
                    let expected = retained.iter().filter(|topic: &&String| new.wants(topic)).count();
                    assert_eq!(new.count(&mut manager, id), expected, "{:?} among {retained:?}", new.pattern);
                    subscribers.push(new);
                }
            }
            2 | 3 => {
                let to =
                    ObjectDescriptor { object_type: MQOT_TOPIC, object_string: text.clone(), ..Default::default() };
                let options = if action == 3 { PutOptions::RETAIN } else { PutOptions::empty() };
                let is_put = manager.call(id, put(to.into(), samples::message(MQFMT_NONE, "m"), options)).is_ok();
                for each in &subscribers {
                    let expected = usize::from(is_put && each.wants(&text));
                    assert_eq!(each.count(&mut manager, id), expected, "{:?} and {text:?}", each.pattern);
                }
                retained.extend((is_put && action == 3).then_some(text));
            }
            _ if subscribers.is_empty() => {}
            _ => {
                let handle = Handle(subscribers.remove(text.len() % subscribers.len()).handle + 1);
                manager.call(id, Request::Close { handle, options: CloseOptions::empty() }).unwrap();
            }
        }
    }
}

fn seeds() -> Vec<Vec<u8>> {
    ["\0a/#/c\n\0+/b/+\n\x02a/b/c\n\x04\n\x02a/c", "\x03a/b%\n\x03/a//\n\x01a/?%%*\n\0#\n\x02a/é%/x"]
        .map(Vec::from)
        .into()
}
