//! The MQAI's entry points. This file has those that create, clear and delete bags.

mod inquire;
mod messages;
mod padding;
mod store;

use super::pointers::{Pointer, buffer_length};
use super::{CallLog, VerbResult, verb};
use openmqi_abi::*;
use openmqi_client::bags;

verb!(mqCreateBag = create(options: MQLONG, bag: Pointer<MQHBAG>));
verb!(mqDeleteBag = delete(bag: Pointer<MQHBAG>));
verb!(mqClearBag = clear(bag: MQHBAG));
verb!(mqTruncateBag = truncate(bag: MQHBAG, item_count: MQLONG));
verb!(mqDeleteItem = delete_item(bag: MQHBAG, selector: MQLONG, index: MQLONG));

fn create(_: &mut CallLog, options: MQLONG, bag: Pointer<MQHBAG>) -> VerbResult {
    bag.required(Reason::HBAG_ERROR, "Bag")?.write(MQHB_UNUSABLE_HBAG);
    bag.write(bags::lock().create(options)?);
    Ok(None)
}

fn delete(_: &mut CallLog, bag: Pointer<MQHBAG>) -> VerbResult {
    bags::lock().delete(bag.read().unwrap_or(MQHB_UNUSABLE_HBAG))?;
    bag.write(MQHB_UNUSABLE_HBAG);
    Ok(None)
}

fn clear(_: &mut CallLog, bag: MQHBAG) -> VerbResult {
    bags::lock().clear(bag).map(|()| None)
}

fn truncate(_: &mut CallLog, bag: MQHBAG, item_count: MQLONG) -> VerbResult {
    bags::lock().truncate(bag, item_count).map(|()| None)
}

fn delete_item(_: &mut CallLog, bag: MQHBAG, selector: MQLONG, index: MQLONG) -> VerbResult {
    bags::lock().delete_item(bag, selector, index).map(|()| None)
}

/// Fills all of a buffer with as much of `bytes` as fits, and then with `padding`. Warns if some did not fit.
fn fill(buffer: Pointer<u8>, length: usize, bytes: &[u8], padding: &[u8]) -> Option<Failure> {
    buffer.write_all(&bytes.iter().chain(padding.iter().cycle()).take(length).copied().collect::<Vec<_>>());
    (bytes.len() > length).then(|| Reason::STRING_TRUNCATED.because(format!("the buffer holds only {length} bytes")))
}
