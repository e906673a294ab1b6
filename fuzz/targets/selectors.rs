//! Selectors. The lines of an input are a selector, the value of the property `s`, and a LIKE pattern.

#![no_main]

use openmqi_abi::Reason;
use openmqi_fuzz::{Input, PatternPart, matches, samples, target};
use openmqi_model::selector::Selector;
use openmqi_model::{Descriptor, Property, PropertyValue};

target!(
    run,
    seeds,
    "AND OR NOT BETWEEN LIKE ESCAPE IN IS NULL TRUE FALSE <> <= >= '' 0x\"0102\" 1e308 9223372036854775807 \
     -9223372036854775808 JMSPriority JMSMessageID JMSCorrelationID JMSTimestamp JMSDeliveryMode JMSType \
     JMSXDeliveryCount Root.MQMD.Format Root.MQMD.MsgId Root.MQMD.Expiry big null app.short"
);

fn run(mut input: Input) {
    let (text, value, pattern) = (input.line(), input.line(), input.line());
    let mut properties = samples::properties();
    properties.push(Property::new("s", PropertyValue::String(value.clone())));
    let selects = |text: &str| {
        let selector = Selector::compile(text).map_err(|failure| failure.reason)?;
        let selects = selector.matches(&Descriptor::default(), &properties);
        assert!(selector.uses_properties() || selects == selector.matches(&Descriptor::default(), &[]));
        Ok(selects)
    };

    // The selectors that are built from this one may nest too deep, or be too long.
    let truth = match selects(&text) {
        Err(Reason::SELECTOR_ALWAYS_FALSE) => Some(false),
        other => other.ok(),
    };
    if let Some(truth) = truth {
        assert_ne!(selects(&format!("({text}) OR n = 0")), Ok(!truth));
        assert_ne!(selects(&format!("NOT NOT ({text})")), Ok(!truth));
        assert!(!(truth && selects(&format!("NOT ({text})")) == Ok(true)));
    }

    let wild = |character| match character {
        '%' => PatternPart::Many,
        '_' => PatternPart::One,
        other => PatternPart::Literal(other),
    };
    let expected = matches(&pattern.chars().map(wild).collect::<Vec<_>>(), &value.chars().collect::<Vec<_>>());
    assert_ne!(selects(&format!("s LIKE '{}'", pattern.replace('\'', "''"))), Ok(!expected));
}

fn seeds() -> Vec<Vec<u8>> {
    let selectors = [
        "n = 2 AND (f > 1.0e0 OR NOT b)",
        "-big / -1 + n * 3 BETWEEN 1 AND 0x7f",
        "s NOT IN ('a', 'it''s') OR s LIKE 'a!%_%' ESCAPE '!'",
        "null IS NOT NULL OR x = 0x\"0102\" OR d <> d",
        "JMSPriority < 4 AND Root.MQMD.Format = 'MQSTR'",
    ];
    selectors.map(|selector| format!("{selector}\nabcabd\n%a_d").into()).into()
}
