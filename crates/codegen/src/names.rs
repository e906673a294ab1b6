//! Groups the integer constants into families, and writes the Rust and the C that name them.

use std::collections::BTreeMap;

use super::source::{HeaderSource, integer};

/// For each prefix, the name of each value.
pub type Families = BTreeMap<String, BTreeMap<i64, String>>;

pub fn families(headers: &[HeaderSource]) -> Families {
    let mut families = Families::new();
    for constant in headers.iter().flat_map(HeaderSource::constants) {
        let name = constant.ident.to_string();
        let (Some(value), Some((family, member))) = (integer(&constant.expr), name.split_once('_')) else { continue };
        if family != "MQ" && !describes_family(family, member) {
            // Of two names for one value, the first declared is the usual one.
            families.entry(family.to_owned()).or_default().entry(value).or_insert(name);
        }
    }
    families
}

/// Range bounds, and a structure's versions and lengths, share a family's prefix without being among its values.
fn describes_family(family: &str, member: &str) -> bool {
    // In these, FIRST and LAST are ordinary values.
    const UNBOUNDED: [&str; 4] = ["MQCFC", "MQCUOWC", "MQRMHF", "MQTT"];
    const BOUNDS: [&str; 7] = ["FIRST", "LAST", "LAST_USED", "APPL_FIRST", "APPL_LAST", "SYSTEM_FIRST", "SYSTEM_LAST"];
    const SIZES: [&str; 3] = ["CURRENT_VERSION", "CURRENT_LENGTH", "STRUC_LENGTH_FIXED"];
    let numbered = |stem| member.strip_prefix(stem).is_some_and(|number: &str| number.parse::<u8>().is_ok());
    (BOUNDS.contains(&member) && !UNBOUNDED.contains(&family))
        || SIZES.contains(&member)
        || numbered("VERSION_")
        || numbered("LENGTH_")
}

pub fn rust_tables(families: &Families) -> String {
    let rows = families.iter().map(|(family, members)| format!("({family:?}, &{:?}),\n", Vec::from_iter(members)));
    format!("&[\n{}]\n", rows.collect::<String>())
}

pub fn rust_reasons(headers: &[HeaderSource]) -> String {
    let constants = headers.iter().flat_map(HeaderSource::constants).filter_map(|constant| {
        let name = constant.ident.to_string();
        let short = match name.split_once('_')? {
            ("MQRC", member) if member.starts_with(|first: char| first.is_ascii_digit()) => format!("_{member}"),
            ("MQRC", member) => member.to_owned(),
            ("MQRCCF", member) => format!("CF_{member}"),
            _ => return None,
        };
        Some(format!("    pub const {short}: Self = Self(super::{name});\n"))
    });
    format!("impl Reason {{\n{}}}\n", constants.collect::<String>())
}

/// One `X_STR` function for each family.
pub fn c_functions(families: &Families) -> String {
    let functions = families.iter().map(|(family, members)| {
        let cases = members.iter().map(|(value, name)| format!("  case {value}: return (char *)\"{name}\";\n"));
        format!(
            "OPENMQI_SHARED char *{family}_STR(MQLONG value) {{\n  switch (value) {{\n{}  default: return (char *)\"\";\n  }}\n}}\n",
            cases.collect::<String>()
        )
    });
    functions.collect::<Vec<_>>().join("\n")
}
