//! A parsed selector and its evaluation. Truth has three values, of which `None` is "unknown".

use super::field::{Field, Subject};
use super::like::Pattern;
use super::value::{Comparison, Literal, Operator, Value};
use crate::Descriptor;

/// Chains are lists, so only nesting makes the tree deep.
#[derive(Debug)]
pub enum Expression {
    Literal(Literal),
    Field(Field),
    /// Applied from left to right.
    Arithmetic(Box<Self>, Vec<(Operator, Self)>),
    Compare(Comparison, Box<[Self; 2]>),
    /// The value, the lower bound and the upper bound.
    Between(Box<[Self; 3]>),
    In(Box<Self>, Vec<Self>),
    Like(Box<Self>, Pattern),
    IsNull(Box<Self>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Expression {
    pub fn truth(&self, subject: Subject) -> Option<bool> {
        match self {
            Self::Literal(_) | Self::Field(_) | Self::Arithmetic(..) => match self.value(subject) {
                Value::Boolean(truth) => Some(truth),
                _ => None,
            },
            Self::Compare(comparison, sides) => comparison.apply(sides[0].value(subject), sides[1].value(subject)),
            Self::Between(parts) => Some(is_between(parts, subject)),
            Self::In(item, list) => {
                let item = item.value(subject);
                decided_by(true, list.iter().map(|each| Comparison::Equal.apply(item, each.value(subject))))
            }
            Self::Like(item, pattern) => {
                let item = item.value(subject);
                (!item.is_null()).then(|| item.text().is_some_and(|text| pattern.matches(&text)))
            }
            Self::IsNull(item) => Some(item.value(subject).is_null()),
            Self::Not(condition) => condition.truth(subject).map(|truth| !truth),
            Self::All(conditions) => decided_by(false, conditions.iter().map(|each| each.truth(subject))),
            Self::Any(conditions) => decided_by(true, conditions.iter().map(|each| each.truth(subject))),
        }
    }

    fn value<'a>(&'a self, subject: Subject<'a>) -> Value<'a> {
        match self {
            Self::Literal(literal) => literal.value(),
            Self::Field(field) => field.read(subject),
            Self::Arithmetic(first, steps) => {
                let mut result = first.value(subject);
                for (operator, operand) in steps {
                    result = operator.apply(result, operand.value(subject));
                }
                result
            }
            _ => self.truth(subject).map_or(Value::Null, Value::Boolean),
        }
    }

    /// False only when the constants alone rule the outcome out.
    pub fn can_be(&self, outcome: bool) -> bool {
        match (self, outcome) {
            (Self::Not(condition), _) => condition.can_be(!outcome),
            (Self::All(parts), true) | (Self::Any(parts), false) => parts.iter().all(|part| part.can_be(outcome)),
            (Self::All(parts), false) | (Self::Any(parts), true) => parts.iter().any(|part| part.can_be(outcome)),
            _ => !self.is_constant() || self.constant_truth() == Some(outcome),
        }
    }

    fn constant_truth(&self) -> Option<bool> {
        self.truth(Subject { descriptor: &Descriptor::default(), properties: &[] })
    }

    fn is_constant(&self) -> bool {
        match self {
            Self::Literal(_) => true,
            Self::Field(_) => false,
            Self::Arithmetic(first, steps) => first.is_constant() && steps.iter().all(|step| step.1.is_constant()),
            Self::Compare(_, sides) => sides.iter().all(Self::is_constant),
            Self::Between(parts) => parts.iter().all(Self::is_constant),
            Self::In(item, list) => item.is_constant() && list.iter().all(Self::is_constant),
            Self::Like(item, _) | Self::IsNull(item) | Self::Not(item) => item.is_constant(),
            Self::All(parts) | Self::Any(parts) => parts.iter().all(Self::is_constant),
        }
    }
}

/// Unlike SQL, IBM MQ makes BETWEEN false and not unknown when a part is NULL.
fn is_between([item, low, high]: &[Expression; 3], subject: Subject) -> bool {
    let item = item.value(subject);
    Comparison::AtLeast.apply(item, low.value(subject)) == Some(true)
        && Comparison::AtMost.apply(item, high.value(subject)) == Some(true)
}

/// One true decides an OR, and one false an AND. Failing that, one unknown makes the whole unknown.
fn decided_by(decisive: bool, truths: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(!decisive);
    for truth in truths {
        match truth {
            Some(truth) if truth == decisive => return Some(decisive),
            Some(_) => {}
            None => result = None,
        }
    }
    result
}
