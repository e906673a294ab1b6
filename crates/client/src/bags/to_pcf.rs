//! Encodes a bag as a PCF message: the order of its parameters, lists, and groups.

use foldhash::HashMap;

use super::bag::{Bag, BagOptions};
use super::commands;
use super::item::{BagText, BagValue};
use super::table::Bags;
use crate::code_pages;
use openmqi_abi::*;
use openmqi_model::CodePage;
use openmqi_model::pcf::{MAX_NESTING, MAX_PARAMETERS, Parameter, Pcf, PcfValue};

impl Bags {
    pub fn to_bytes(&self, handle: MQHBAG) -> Result<Vec<u8>, Failure> {
        self.encode(self.get(handle)?, self.get(handle)?.header())
    }

    pub(super) fn encode(&self, bag: &Bag, mut header: MQCFH) -> Result<Vec<u8>, Failure> {
        if bag.options().contains(BagOptions::GROUP) {
            return Err(Reason::BAG_WRONG_TYPE.because("a group bag is sent only inside another bag"));
        }
        let command = matches!(header.Type, MQCFT_COMMAND | MQCFT_COMMAND_XR).then_some(header.Command);
        let mut writer = BagEncoder { bags: self, command, items: 0, version: header.Version };
        let mut parameters = writer.parameters(bag, 0)?;
        if let Some(command) = command.filter(|_| bag.options().contains(BagOptions::REORDER_AS_REQUIRED)) {
            put_required_first(&mut parameters, &commands::required(command))?;
        }
        header.Version = writer.version;
        Ok(Pcf { header, parameters }.encode(MQENC_NATIVE))
    }
}

fn put_required_first(parameters: &mut [Parameter], required: &[i32]) -> Result<(), Failure> {
    if let Some(missing) = required.iter().find(|&&id| parameters.iter().all(|parameter| parameter.id != id)) {
        return Err(Reason::PARAMETER_MISSING.because(format!("the command needs an item with selector {missing}")));
    }
    parameters.sort_by_key(|parameter| required.iter().position(|&id| id == parameter.id).unwrap_or(usize::MAX));
    Ok(())
}

struct BagEncoder<'a> {
    bags: &'a Bags,
    /// `None` unless the message is a command.
    command: Option<i32>,
    items: usize,
    /// The least version of the header that allows what has been written.
    version: i32,
}

impl BagEncoder<'_> {
    fn parameters(&mut self, bag: &Bag, depth: usize) -> Result<Vec<Parameter>, Failure> {
        // A group may be nested many times, so a few small bags can stand for any number of items.
        self.items += bag.user_items().len();
        if depth > MAX_NESTING || self.items > MAX_PARAMETERS {
            let cause = format!("a message holds at most {MAX_PARAMETERS} items, in groups at most {MAX_NESTING} deep");
            return Err(Reason::STORAGE_NOT_AVAILABLE.because(cause));
        }
        let options = bag.options();
        let lists = options.contains(BagOptions::LIST_FORM_ALLOWED);
        let reorders = options.contains(BagOptions::REORDER_AS_REQUIRED);
        let mut parameters: Vec<Parameter> = Vec::new();
        let mut latest: HashMap<i32, usize> = HashMap::default();
        for item in bag.user_items() {
            let id = match self.command {
                Some(command) if item.selector == MQIACF_INQUIRY && options.contains(BagOptions::ADMIN) => {
                    commands::attribute_list(command)?
                }
                _ => item.selector,
            };
            let earlier = latest.get(&id).filter(|&&at| lists && (reorders || at + 1 == parameters.len()));
            if earlier.is_some_and(|&at| extend(&mut parameters[at].value, &item.value)) {
                continue;
            }
            let mut value = self.single(&item.value, depth)?;
            if lists && self.command.is_some() && commands::is_list(id) {
                make_list(&mut value);
            }
            latest.insert(id, parameters.len());
            parameters.push(Parameter { id, value });
        }
        parameters.iter_mut().for_each(|parameter| pad_texts(&mut parameter.value));
        Ok(parameters)
    }

    fn single(&mut self, value: &BagValue, depth: usize) -> Result<PcfValue, Failure> {
        self.version = self.version.max(match value {
            BagValue::Integer(_) | BagValue::Text(_) => MQCFH_VERSION_1,
            BagValue::Bytes(_) => MQCFH_VERSION_2,
            _ => MQCFH_VERSION_3,
        });
        Ok(match value.clone() {
            BagValue::Integer(value) => PcfValue::Integer(value),
            BagValue::Integer64(value) => PcfValue::Integer64(value),
            BagValue::Text(BagText { ccsid, bytes }) => PcfValue::Text { ccsid, bytes },
            BagValue::Bytes(bytes) => PcfValue::Bytes(bytes),
            BagValue::IntegerFilter(operator, value) => PcfValue::IntegerFilter { operator: operator.0, value },
            BagValue::TextFilter(operator, BagText { ccsid, bytes }) => {
                PcfValue::TextFilter { operator: operator.0, ccsid, bytes }
            }
            BagValue::BytesFilter(operator, bytes) => PcfValue::BytesFilter { operator: operator.0, bytes },
            BagValue::Bag(handle) => {
                let group = self.bags.get(handle)?;
                if !group.options().contains(BagOptions::GROUP) {
                    return Err(Reason::NESTED_BAG_NOT_SUPPORTED.because("a bag of replies cannot be sent"));
                }
                PcfValue::Group(self.parameters(group, depth + 1)?)
            }
        })
    }
}

fn make_list(item: &mut PcfValue) {
    *item = match item {
        PcfValue::Integer(value) => PcfValue::Integers(vec![*value]),
        PcfValue::Integer64(value) => PcfValue::Integers64(vec![*value]),
        PcfValue::Text { ccsid, bytes } => PcfValue::Texts { ccsid: *ccsid, items: vec![std::mem::take(bytes)] },
        _ => return,
    }
}

/// Adds the value to an earlier parameter, if a list can hold both.
fn extend(earlier: &mut PcfValue, value: &BagValue) -> bool {
    if let (PcfValue::Text { ccsid, .. } | PcfValue::Texts { ccsid, .. }, BagValue::Text(text)) = (&*earlier, value)
        && *ccsid != text.ccsid
    {
        return false;
    }
    make_list(earlier);
    match (earlier, value) {
        (PcfValue::Integers(list), BagValue::Integer(value)) => list.push(*value),
        (PcfValue::Integers64(list), BagValue::Integer64(value)) => list.push(*value),
        (PcfValue::Texts { items, .. }, BagValue::Text(text)) => items.push(text.bytes.clone()),
        _ => return false,
    }
    true
}

/// Pads the strings of a list to one length.
fn pad_texts(item: &mut PcfValue) {
    if let PcfValue::Texts { ccsid, items } = item {
        let width = items.iter().map(Vec::len).max().unwrap_or(0);
        let blank = CodePage::find(*ccsid, MQENC_NATIVE).unwrap_or_else(code_pages::of_last_connection).blank();
        items.iter_mut().for_each(|text| text.extend(blank.iter().cycle().take(width - text.len())));
    }
}
