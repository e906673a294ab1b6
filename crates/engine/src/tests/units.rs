//! A unit of work is independent of the connection that began it.

use super::rig::*;
use super::virtual_time::start;
use crate::Engine;
use crate::rules::queuing::syncpoint::{back_out_unit, commit_unit};
use openmqi_protocol::{GetOptions, PutOptions};

#[test]
fn a_unit_of_work_can_end_after_its_connection_has_gone() {
    for (commits, left) in [(true, "new"), (false, "old")] {
        let mut rig = start();
        let (worker, watcher) = (rig.join("Q"), rig.join("Q"));
        rig.put(watcher, message("old"), PutOptions::empty()).unwrap();
        rig.get(worker, GetOptions::SYNCPOINT).unwrap();
        rig.put(worker, message("new"), PutOptions::SYNCPOINT).unwrap();

        let unit = rig.backend.engine.state.connections[worker.id].unit.take().unwrap();
        rig.backend.depart(worker.id);
        assert!(rig.texts(watcher).is_empty());

        let Engine { step, state, .. } = &mut rig.backend.engine;
        if commits {
            commit_unit(step, state, unit)
        } else {
            back_out_unit(step, state, unit)
        }
        rig.backend.engine.conclude(None);
        assert_eq!(rig.texts(watcher), [left]);
    }
}
