//! Loads a PCF message into a bag: each element of a list becomes an item, and each group a system bag.

use foldhash::HashMap;

use super::bag::{Bag, BagOptions};
use super::item::{BagItem, BagText, BagValue, FilterOperator, inconsistent_type};
use super::table::Bags;
use openmqi_abi::*;
use openmqi_model::pcf::{self, Parameter, Pcf};

/// A decoded PCF message that a bag can hold.
pub(super) struct DecodedPcf {
    pub header: MQCFH,
    parameters: Vec<Parameter>,
    /// The CCSID of the strings that name none of their own.
    ccsid: i32,
}

impl DecodedPcf {
    pub fn decode(bytes: &[u8], encoding: i32, ccsid: i32) -> Result<Self, Failure> {
        let Pcf { header, parameters } = Pcf::decode(bytes, encoding)
            .map_err(|fault| Reason::BAG_CONVERSION_ERROR.because(format!("the data is not PCF: {fault}")))?;
        check(&parameters)?;
        Ok(Self { header, parameters, ccsid })
    }
}

fn check(parameters: &[Parameter]) -> Result<(), Failure> {
    use pcf::PcfValue::*;
    let mut types: HashMap<i32, i32> = HashMap::default();
    for Parameter { id, value } in parameters {
        let item_type = match value {
            Integer(_) | Integers(_) => MQITEM_INTEGER,
            Integer64(_) | Integers64(_) => MQITEM_INTEGER64,
            Text { .. } | Texts { .. } => MQITEM_STRING,
            Bytes(_) => MQITEM_BYTE_STRING,
            IntegerFilter { .. } => MQITEM_INTEGER_FILTER,
            TextFilter { .. } => MQITEM_STRING_FILTER,
            BytesFilter { .. } => MQITEM_BYTE_STRING_FILTER,
            Group(members) => check(members).map(|()| MQITEM_BAG)?,
        };
        if *id < 0 {
            return Err(Reason::SELECTOR_OUT_OF_RANGE.because(format!("the message has a parameter {id}")));
        }
        if *types.entry(*id).or_insert(item_type) != item_type {
            return Err(inconsistent_type(*id));
        }
    }
    Ok(())
}

impl Bags {
    /// Replaces what the bag holds. `ccsid` is for the strings that name no code page of their own.
    pub fn load(&mut self, handle: MQHBAG, bytes: &[u8], ccsid: i32) -> Result<(), Failure> {
        self.clear(handle)?;
        let DecodedPcf { header, parameters, ccsid } = DecodedPcf::decode(bytes, MQENC_NATIVE, ccsid)?;
        let items = self.items(parameters, ccsid);
        self.alterable(handle).map(|bag| bag.fill(&header, items))
    }

    /// Replaces what the bag holds with one system bag for each reply.
    pub(super) fn load_replies(&mut self, handle: MQHBAG, header: &MQCFH, all: Vec<DecodedPcf>) -> Result<(), Failure> {
        self.clear(handle)?;
        let items = all.into_iter().map(|reply| BagItem {
            selector: MQHA_BAG_HANDLE,
            value: self.system_bag(BagOptions::SYSTEM, &reply.header, reply.parameters, reply.ccsid),
        });
        let items = items.collect();
        self.alterable(handle).map(|bag| bag.fill(header, items))
    }

    fn system_bag(&mut self, options: BagOptions, header: &MQCFH, parameters: Vec<Parameter>, ccsid: i32) -> BagValue {
        let mut bag = Bag::new(options);
        bag.fill(header, self.items(parameters, ccsid));
        BagValue::Bag(self.insert(bag))
    }

    fn items(&mut self, parameters: Vec<Parameter>, default_ccsid: i32) -> Vec<BagItem> {
        let text = |ccsid, bytes| BagText { ccsid: if ccsid == MQCCSI_DEFAULT { default_ccsid } else { ccsid }, bytes };
        let mut all = Vec::new();
        for Parameter { id, value } in parameters {
            let mut add = |value| all.push(BagItem { selector: id, value });
            match value {
                pcf::PcfValue::Integer(value) => add(BagValue::Integer(value)),
                pcf::PcfValue::Integer64(value) => add(BagValue::Integer64(value)),
                pcf::PcfValue::Text { ccsid, bytes } => add(BagValue::Text(text(ccsid, bytes))),
                pcf::PcfValue::Bytes(bytes) => add(BagValue::Bytes(bytes)),
                pcf::PcfValue::Integers(list) => list.into_iter().map(BagValue::Integer).for_each(add),
                pcf::PcfValue::Integers64(list) => list.into_iter().map(BagValue::Integer64).for_each(add),
                pcf::PcfValue::Texts { ccsid, items } => {
                    items.into_iter().for_each(|bytes| add(BagValue::Text(text(ccsid, bytes))));
                }
                pcf::PcfValue::IntegerFilter { operator, value } => {
                    add(BagValue::IntegerFilter(FilterOperator(operator), value))
                }
                pcf::PcfValue::TextFilter { operator, ccsid, bytes } => {
                    add(BagValue::TextFilter(FilterOperator(operator), text(ccsid, bytes)));
                }
                pcf::PcfValue::BytesFilter { operator, bytes } => {
                    add(BagValue::BytesFilter(FilterOperator(operator), bytes))
                }
                pcf::PcfValue::Group(members) => {
                    let options = BagOptions::SYSTEM | BagOptions::GROUP;
                    add(self.system_bag(options, &Bag::new(options).header(), members, default_ccsid));
                }
            }
        }
        all
    }
}
