//! The one condition that a display can put on its objects: MQSC's WHERE.

use std::cmp::Ordering;
use std::io::{self, Read};

use borsh::{BorshDeserialize, BorshSerialize};

use super::decode::undecodable;
use super::{Attribute, Attributes, Value};
use openmqi_abi::{Failure, Reason};

/// How a filter compares an object's value with its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Operator {
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    GreaterOrEqual,
    Greater,
    /// Matches text against a pattern whose final `*` stands for anything.
    Like,
    NotLike,
    /// Looks for one item in a list.
    Contains,
    Excludes,
}

/// A condition on one attribute.
#[derive(Clone, Debug, PartialEq, BorshSerialize)]
pub struct Filter {
    attribute: Attribute,
    operator: Operator,
    operand: Value,
}

impl Filter {
    pub fn new(attribute: Attribute, operator: Operator, operand: Value) -> Result<Filter, Failure> {
        let is_pattern = matches!(operator, Operator::Like | Operator::NotLike);
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
        let is_membership = matches!(operator, Operator::Contains | Operator::Excludes);
        let cause = match &operand {
            _ if !attribute.has_item_type_of(&operand) => format!("the value is of the wrong type for {attribute}"),
            _ if is_membership && !attribute.is_list() => format!("CT and EX are for lists, which {attribute} is not"),
            _ if !is_membership && attribute.is_list() => format!("{attribute} is a list; use CT or EX"),
            Value::Integer(_) | Value::Bytes(_) if is_pattern => {
                format!("LK and NL are for text, which {attribute} is not")
            }
            Value::Integer(_) | Value::Bytes(_) if !is_equality && !is_membership && !attribute.is_number() => {
                format!("the values of {attribute} have no order; use EQ or NE")
            }
            Value::Text(pattern) if is_pattern && pattern.find('*').is_some_and(|at| at + 1 < pattern.len()) => {
                "a generic value has one *, at its end".to_owned()
            }
            _ => return Ok(Filter { attribute, operator, operand }),
        };
        Err(Reason::CF_FILTER_ERROR.because(cause))
    }

    pub fn attribute(&self) -> Attribute {
        self.attribute
    }

    /// An object that lacks the attribute is never accepted.
    pub fn accepts(&self, object: &Attributes) -> bool {
        let (order, found) = match (object.get(self.attribute), &self.operand) {
            (Some(Value::Integer(own)), Value::Integer(operand)) => (own.cmp(operand), own & operand != 0),
            (Some(Value::Bytes(own)), Value::Bytes(operand)) => (own.cmp(operand), false),
            (Some(Value::Text(own)), Value::Text(operand)) => {
                (own.cmp(operand), operand.strip_suffix('*').map_or(own == operand, |stem| own.starts_with(stem)))
            }
            (Some(Value::Texts(own)), Value::Text(operand)) => (Ordering::Equal, own.contains(operand)),
            (Some(Value::Integers(own)), Value::Integer(operand)) => (Ordering::Equal, own.contains(operand)),
            _ => return false,
        };
        match self.operator {
            Operator::Less => order.is_lt(),
            Operator::LessOrEqual => order.is_le(),
            Operator::Equal => order.is_eq(),
            Operator::NotEqual => order.is_ne(),
            Operator::GreaterOrEqual => order.is_ge(),
            Operator::Greater => order.is_gt(),
            Operator::Like | Operator::Contains => found,
            Operator::NotLike | Operator::Excludes => !found,
        }
    }
}

impl BorshDeserialize for Filter {
    fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Filter> {
        let (attribute, operator, operand) = BorshDeserialize::deserialize_reader(reader)?;
        Filter::new(attribute, operator, operand).map_err(|failure| undecodable(failure.cause))
    }
}
