//! One bag: its options, its system items, and how a selector and an index find an item.

use bitflags::bitflags;

use super::item::{BagItem, BagValue, inconsistent_type, wrong_type};
use openmqi_abi::*;
use openmqi_model::pcf::MAX_PARAMETERS;

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct BagOptions: i32 {
        const ADMIN = MQCBO_ADMIN_BAG;
        const COMMAND = MQCBO_COMMAND_BAG;
        const SYSTEM = MQCBO_SYSTEM_BAG;
        const GROUP = MQCBO_GROUP_BAG;
        const LIST_FORM_ALLOWED = MQCBO_LIST_FORM_ALLOWED;
        const REORDER_AS_REQUIRED = MQCBO_REORDER_AS_REQUIRED;
        const CHECK_SELECTORS = MQCBO_CHECK_SELECTORS;
    }
}

impl BagOptions {
    /// Checks the options that a program asks for: at most one kind of bag, and never a system bag.
    pub(super) fn requested(bits: i32) -> Result<Self, Failure> {
        let kinds = Self::ADMIN | Self::COMMAND | Self::GROUP;
        Self::from_bits(bits)
            .filter(|&options| !options.contains(Self::SYSTEM) && (options & kinds).bits().count_ones() <= 1)
            .ok_or_else(|| Reason::OPTIONS_ERROR.because(format!("no bag can be made with the options {bits:#x}")))
    }
}

/// The number of system items. Their selectors run from -1 downwards without a gap.
const SYSTEM_ITEMS: usize = MQIASY_LAST_USED.unsigned_abs() as usize;

pub struct Bag {
    options: BagOptions,
    /// The system items, and then the user's in the order that they were added.
    items: Vec<BagItem>,
}

impl Bag {
    pub(super) fn new(options: BagOptions) -> Self {
        let is_command = options.intersects(BagOptions::ADMIN | BagOptions::COMMAND);
        let system: [_; SYSTEM_ITEMS] = [
            (MQIASY_CODED_CHAR_SET_ID, MQCCSI_DEFAULT),
            (MQIASY_TYPE, if is_command { MQCFT_COMMAND } else { MQCFT_USER }),
            (MQIASY_COMMAND, MQCMD_NONE),
            (MQIASY_MSG_SEQ_NUMBER, 1),
            (MQIASY_CONTROL, MQCFC_LAST),
            (MQIASY_COMP_CODE, MQCC_OK),
            (MQIASY_REASON, MQRC_NONE),
            (MQIASY_BAG_OPTIONS, options.bits()),
            (MQIASY_VERSION, MQCFH_VERSION_1),
        ];
        Self {
            options,
            items: system.map(|(selector, value)| BagItem { selector, value: BagValue::Integer(value) }).into(),
        }
    }

    /// The options in force, with those that an administration bag implies.
    pub(super) fn options(&self) -> BagOptions {
        let implied = BagOptions::LIST_FORM_ALLOWED | BagOptions::REORDER_AS_REQUIRED | BagOptions::CHECK_SELECTORS;
        if self.options.contains(BagOptions::ADMIN) { self.options | implied } else { self.options }
    }

    pub(super) fn user_items(&self) -> &[BagItem] {
        &self.items[SYSTEM_ITEMS..]
    }

    fn system(&self, selector: i32) -> i32 {
        match self.items[selector.unsigned_abs() as usize - 1].value {
            BagValue::Integer(value) => value,
            _ => unreachable!("an item keeps its type"),
        }
    }

    /// The CCSID that a string is labelled with when it is added or set.
    pub fn ccsid(&self) -> i32 {
        self.system(MQIASY_CODED_CHAR_SET_ID)
    }

    pub(super) fn header(&self) -> MQCFH {
        MQCFH {
            Type: self.system(MQIASY_TYPE),
            Version: self.system(MQIASY_VERSION),
            Command: self.system(MQIASY_COMMAND),
            MsgSeqNumber: self.system(MQIASY_MSG_SEQ_NUMBER),
            Control: self.system(MQIASY_CONTROL),
            CompCode: self.system(MQIASY_COMP_CODE),
            Reason: self.system(MQIASY_REASON),
            ..MQCFH::default()
        }
    }

    /// Gives an empty bag the contents of a message, whose selectors are not checked.
    pub(super) fn fill(&mut self, header: &MQCFH, items: Vec<BagItem>) {
        for (selector, value) in [
            (MQIASY_TYPE, header.Type),
            (MQIASY_VERSION, header.Version),
            (MQIASY_COMMAND, header.Command),
            (MQIASY_MSG_SEQ_NUMBER, header.MsgSeqNumber),
            (MQIASY_CONTROL, header.Control),
            (MQIASY_COMP_CODE, header.CompCode),
            (MQIASY_REASON, header.Reason),
        ] {
            self.items[selector.unsigned_abs() as usize - 1].value = BagValue::Integer(value);
        }
        self.items.extend(items);
    }

    pub fn count(&self, selector: i32) -> Result<usize, Failure> {
        Ok(self.positions(selector)?.count())
    }

    pub fn item(&self, selector: i32, index: i32) -> Result<&BagItem, Failure> {
        Ok(&self.items[self.position(selector, index)?])
    }

    pub fn add(&mut self, selector: i32, value: BagValue) -> Result<(), Failure> {
        self.check_selector(selector, &value)?;
        value.check_operator()?;
        let earlier = self.items.iter().rfind(|item| item.selector == selector);
        if earlier.is_some_and(|earlier| earlier.value.item_type() != value.item_type()) {
            return Err(inconsistent_type(selector));
        }
        self.push(selector, value)
    }

    fn push(&mut self, selector: i32, value: BagValue) -> Result<(), Failure> {
        if self.user_items().len() >= MAX_PARAMETERS {
            return Err(Reason::STORAGE_NOT_AVAILABLE.because(format!("a bag holds at most {MAX_PARAMETERS} items")));
        }
        self.items.push(BagItem { selector, value });
        Ok(())
    }

    /// mqAddInquiry. Which parameter the attribute goes in is decided later, once the bag has a command.
    pub fn add_inquiry(&mut self, attribute: i32) -> Result<(), Failure> {
        if !self.options.contains(BagOptions::ADMIN) {
            return Err(Reason::BAG_WRONG_TYPE.because("only an administration bag takes an inquiry"));
        }
        if !matches!(attribute, MQIA_FIRST..=MQCA_LAST | MQBA_FIRST..=MQBA_LAST) {
            return Err(Reason::SELECTOR_OUT_OF_RANGE.because(format!("{attribute} is no attribute's selector")));
        }
        self.add(MQIACF_INQUIRY, BagValue::Integer(attribute))
    }

    /// Gives the items that MQIND_ALL removed.
    pub(super) fn set(&mut self, selector: i32, index: i32, value: BagValue) -> Result<Vec<BagItem>, Failure> {
        value.check_operator()?;
        let position = if selector < 0 {
            self.alterable_system_item(selector, index)?
        } else {
            self.check_selector(selector, &value)?;
            if index == MQIND_ALL {
                let removed = self.remove_all(selector);
                return self.push(selector, value).map(|()| removed);
            }
            self.position(selector, index)?
        };
        if self.items[position].value.item_type() != value.item_type() {
            return Err(wrong_type(selector));
        }
        self.items[position].value = value;
        Ok(Vec::new())
    }

    pub(super) fn delete(&mut self, selector: i32, index: i32) -> Result<Vec<BagItem>, Failure> {
        let all = index == MQIND_ALL && !is_wildcard(selector);
        match self.position(selector, if all { 0 } else { index })? {
            ..SYSTEM_ITEMS => Err(Reason::SYSTEM_ITEM_NOT_DELETABLE.because("every bag keeps its system items")),
            _ if all => Ok(self.remove_all(selector)),
            position => Ok(vec![self.items.remove(position)]),
        }
    }

    pub(super) fn truncate(&mut self, count: i32) -> Result<Vec<BagItem>, Failure> {
        let held = self.user_items().len();
        match usize::try_from(count) {
            Ok(count) if count <= held => Ok(self.items.split_off(SYSTEM_ITEMS + count)),
            _ => Err(Reason::ITEM_COUNT_ERROR.because(format!("a bag of {held} user items cannot keep {count}"))),
        }
    }

    pub(super) fn clear(&mut self) -> Vec<BagItem> {
        std::mem::replace(self, Self::new(self.options)).items
    }

    fn remove_all(&mut self, selector: i32) -> Vec<BagItem> {
        self.items.extract_if(.., |item| item.selector == selector).collect()
    }

    fn check_selector(&self, selector: i32, value: &BagValue) -> Result<(), Failure> {
        let allowed =
            if self.options().contains(BagOptions::CHECK_SELECTORS) { value.selectors() } else { 0..=i32::MAX };
        if !allowed.contains(&selector) {
            return Err(Reason::SELECTOR_OUT_OF_RANGE.because(format!("selector {selector} is outside {allowed:?}")));
        }
        Ok(())
    }

    fn alterable_system_item(&self, selector: i32, index: i32) -> Result<usize, Failure> {
        match (selector, index) {
            _ if selector < MQIASY_LAST_USED => Err(unsupported(selector)),
            (MQIASY_BAG_OPTIONS, _) => Err(Reason::SYSTEM_ITEM_NOT_ALTERABLE.because("a bag keeps its options")),
            (_, 1..) => Err(Reason::MULTIPLE_INSTANCE_ERROR.because("a bag has one of each system item")),
            (_, MQIND_ALL) => self.position(selector, 0),
            _ => self.position(selector, index),
        }
    }

    fn positions(&self, selector: i32) -> Result<impl Iterator<Item = usize>, Failure> {
        let among = match selector {
            MQSEL_ANY_SELECTOR => 0..self.items.len(),
            MQSEL_ANY_USER_SELECTOR | 0.. => SYSTEM_ITEMS..self.items.len(),
            MQSEL_ANY_SYSTEM_SELECTOR | MQIASY_LAST_USED..0 => 0..SYSTEM_ITEMS,
            _ => return Err(unsupported(selector)),
        };
        Ok(among.filter(move |&position| is_wildcard(selector) || self.items[position].selector == selector))
    }

    fn position(&self, selector: i32, index: i32) -> Result<usize, Failure> {
        let mut positions = self.positions(selector)?.peekable();
        if index < 0 && (index != MQIND_NONE || is_wildcard(selector)) {
            return Err(Reason::INDEX_ERROR.because(format!("the index cannot be {index} here")));
        }
        if positions.peek().is_none() && !is_wildcard(selector) {
            return Err(Reason::SELECTOR_NOT_PRESENT.because(format!("no item has selector {selector}")));
        }
        let found = positions.nth(index.max(0) as usize);
        if index == MQIND_NONE && positions.next().is_some() {
            return Err(Reason::SELECTOR_NOT_UNIQUE.because(format!("several items have selector {selector}")));
        }
        found.ok_or_else(|| Reason::INDEX_NOT_PRESENT.because(format!("selector {selector} has no item {index}")))
    }
}

fn is_wildcard(selector: i32) -> bool {
    matches!(selector, MQSEL_ANY_SELECTOR | MQSEL_ANY_USER_SELECTOR | MQSEL_ANY_SYSTEM_SELECTOR)
}

fn unsupported(selector: i32) -> Failure {
    Reason::SELECTOR_NOT_SUPPORTED.because(format!("{selector} is no system item's selector"))
}
