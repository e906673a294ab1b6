//! The values that a bag holds, and which selectors suit each type.

use std::ops::RangeInclusive;

use openmqi_abi::*;

#[derive(Clone, Debug, PartialEq)]
pub struct BagText {
    pub ccsid: i32,
    pub bytes: Vec<u8>,
}

/// A filter's comparison: one of the `MQCFOP_` values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FilterOperator(pub i32);

#[derive(Clone, Debug, PartialEq)]
pub enum BagValue {
    Integer(i32),
    Integer64(i64),
    Text(BagText),
    Bytes(Vec<u8>),
    IntegerFilter(FilterOperator, i32),
    TextFilter(FilterOperator, BagText),
    BytesFilter(FilterOperator, Vec<u8>),
    Bag(MQHBAG),
}

#[derive(Clone, Debug)]
pub struct BagItem {
    pub selector: i32,
    pub value: BagValue,
}

impl BagValue {
    /// Its `MQITEM_` value.
    pub fn item_type(&self) -> i32 {
        match self {
            Self::Integer(_) => MQITEM_INTEGER,
            Self::Integer64(_) => MQITEM_INTEGER64,
            Self::Text(_) => MQITEM_STRING,
            Self::Bytes(_) => MQITEM_BYTE_STRING,
            Self::IntegerFilter(..) => MQITEM_INTEGER_FILTER,
            Self::TextFilter(..) => MQITEM_STRING_FILTER,
            Self::BytesFilter(..) => MQITEM_BYTE_STRING_FILTER,
            Self::Bag(_) => MQITEM_BAG,
        }
    }

    /// What MQCBO_CHECK_SELECTORS allows for this type.
    pub(super) fn selectors(&self) -> RangeInclusive<i32> {
        match self {
            Self::Integer(_) | Self::Integer64(_) | Self::IntegerFilter(..) => MQIA_FIRST..=MQIA_LAST,
            Self::Text(_) | Self::TextFilter(..) => MQCA_FIRST..=MQCA_LAST,
            Self::Bytes(_) | Self::BytesFilter(..) => MQBA_FIRST..=MQBA_LAST,
            Self::Bag(_) => MQGA_FIRST..=MQGA_LAST,
        }
    }

    pub(super) fn check_operator(&self) -> Result<(), Failure> {
        let (operator, is_text) = match self {
            Self::IntegerFilter(operator, _) | Self::BytesFilter(operator, _) => (operator.0, false),
            Self::TextFilter(operator, _) => (operator.0, true),
            _ => return Ok(()),
        };
        match operator {
            MQCFOP_LESS..=MQCFOP_NOT_LESS | MQCFOP_CONTAINS | MQCFOP_EXCLUDES => Ok(()),
            MQCFOP_LIKE | MQCFOP_NOT_LIKE | MQCFOP_CONTAINS_GEN | MQCFOP_EXCLUDES_GEN if is_text => Ok(()),
            _ => Err(Reason::FILTER_OPERATOR_ERROR.because(format!("{operator} is no operator for this filter"))),
        }
    }
}

impl BagItem {
    pub(super) fn nested(&self) -> Option<MQHBAG> {
        if let BagValue::Bag(handle) = self.value { Some(handle) } else { None }
    }
}

pub fn wrong_type(selector: i32) -> Failure {
    Reason::SELECTOR_WRONG_TYPE.because(format!("the item with selector {selector} is of another type"))
}

pub(super) fn inconsistent_type(selector: i32) -> Failure {
    Reason::INCONSISTENT_ITEM_TYPE.because(format!("an earlier item with selector {selector} is of another type"))
}
