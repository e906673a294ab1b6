//! No identifier is given twice, whatever the clock does between runs.

use super::virtual_time::config;
use crate::state::record::{QUEUE_MANAGER, Stored};
use crate::{Config, Engine, IdSequence, Now, Record, Update};
use openmqi_model::Id;
use openmqi_protocol::PutOptions;

/// Starts an engine on the ceiling that an earlier one wrote.
fn start(seed: u64, ceiling: Option<Record>) -> Engine {
    let mut engine = Engine::new(Config { seed, journaled: true, ..config() }, Now::default());
    ceiling.into_iter().for_each(|ceiling| engine.restore(QUEUE_MANAGER, ceiling).unwrap());
    engine.start(Vec::new()).unwrap();
    engine.reserve_identifiers();
    engine
}

fn ceiling_of(engine: &mut Engine) -> Option<Record> {
    engine.conclude(None);
    let ceiling = |update| match update {
        Update::Set(_, record @ Record(Stored::Ceiling(_))) => Some(record),
        _ => None,
    };
    std::iter::from_fn(|| engine.poll_batch()).flatten().filter_map(ceiling).last()
}

#[test]
fn a_run_starts_beyond_the_last_whatever_the_clock_says_and_however_many_were_given() {
    let (mut ceiling, mut highest) = (None, 0);
    for (seed, blocks) in [(1 << 60, 0), (1 << 60, 0), (0, 100), (7, 3), (1 << 61, 100), (1 << 60, 0)] {
        let mut engine = start(seed, ceiling);
        assert!(engine.state.ids.next_unique() > highest);
        for _ in 0..=blocks {
            engine.state.ids.reserve_block(u32::MAX);
            highest = engine.state.ids.next_unique();
            engine.conclude(None);
        }
        ceiling = ceiling_of(&mut engine);
    }
}

#[test]
fn two_copies_of_a_queue_manager_start_apart() {
    let ceiling = ceiling_of(&mut start(1 << 60, None));
    let [one, other] = [1_000_000, 2_000_000].map(|seed| start(seed, ceiling.clone()).state.ids.next_unique());
    assert_eq!(other - one, 1_000_000);
}

#[test]
fn a_program_s_block_lies_between_the_engine_s_own_identifiers() {
    let ids = &mut start(1 << 60, None).state.ids;
    let (before, last, after) = (ids.new_id(), ids.reserve_block(3), ids.new_id());
    let mut block = IdSequence::ending_with(last, 3);
    let mut given = vec![before];
    while block.count_until(last) > 0 {
        given.push(block.message_id_for(Id::NONE, PutOptions::empty(), None));
    }
    given.push(after);
    assert_eq!(given.len(), 5);
    assert!(given.is_sorted_by(|one, next| one < next));
    assert!(given.iter().all(|id| id.0.starts_with(b"AMQ QM          ")));
}
