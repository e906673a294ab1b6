//! The state that `dspmq` and `openmqi status` show.

use openmqi_model::Name;
use openmqi_runtime::directory::{DataDirectory, RunState};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use super::QueueManager;

#[test]
fn a_killed_servers_state_is_not_shown_as_that_of_the_next_holder() {
    let queue_manager = QueueManager::start();
    let home = DataDirectory::at(queue_manager.data.path()).unwrap().find(Name::new("QM")).unwrap();
    kill_process(Pid::from_raw(home.status().pid.unwrap() as i32).unwrap(), Signal::KILL).unwrap();
    while !queue_manager.does("dspmq").contains("unexpectedly") {}
    let shows = |word: &str, pid: Option<u32>| {
        assert!(queue_manager.does("dspmq").contains(&format!("STATUS({word})")), "{word}");
        let expected = json!([{"name": "QM", "state": word.to_lowercase(), "pid": pid}]);
        assert_eq!(queue_manager.json_of("status --json"), expected);
    };

    // `openmqi check` and `backup` hold this lock, and never write the state.
    let reading = home.lock_for_reading().unwrap().unwrap();
    shows("Starting", None);
    drop(reading);

    // A server has its claim for a moment before it writes the state. The claim may have to wait for a process that
    // another test has forked, which shares the read lock until it executes its program.
    let owner_lock = std::iter::repeat_with(|| home.try_lock().unwrap()).flatten().next().unwrap();
    shows("Starting", None);
    owner_lock.record_state(RunState::Running);
    shows("Running", Some(std::process::id()));
}
