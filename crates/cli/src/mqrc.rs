//! `mqrc`: what a reason code means, and what usually causes it.

use std::io::{self, Write};

use clap::Args;

use super::{Exit, note, status};
use openmqi_abi::*;
use openmqi_runtime::host::escape_controls;

/// Entries with a blank line between them: the names, each on a line of its own, then a meaning, then the causes.
const EXPLANATIONS: &str = include_str!("reasons.txt");
/// Every reason code is below this.
const CODE_LIMIT: i32 = 10_000;
/// The second names of the codes that have two.
const SYNONYMS: [(i32, &str); 4] = [
    (MQRC_TRUNCATED, "MQRC_TRUNCATED"),
    (MQRC_PAGESET_FULL, "MQRC_PAGESET_FULL"),
    (MQRCCF_MODE_VALUE_ERROR, "MQRCCF_MODE_VALUE_ERROR"),
    (MQRCCF_ADDRESS_ERROR, "MQRCCF_ADDRESS_ERROR"),
];
const PREFIXES: [&str; 3] = ["", "MQRC_", "MQRCCF_"];

#[derive(Args)]
pub struct MqrcCommand {
    /// A number, in decimal or as 0x7f3, or a name, with or without its MQRC_ or MQRCCF_
    #[arg(value_name = "CODE", required_unless_present = "all")]
    codes: Vec<String>,
    /// List every reason code, a line each
    #[arg(short = 'R', long, conflicts_with = "codes")]
    all: bool,
}

impl MqrcCommand {
    pub fn run(self) -> Result<(), Exit> {
        let (mut shown, mut has_failed) = (Vec::new(), false);
        for code in &self.codes {
            match find(code) {
                Ok((number, name)) => shown.push(heading(number, name) + &explanation(name)),
                Err(problem) => {
                    note(format_args!("mqrc: {}", escape_controls(&problem)));
                    has_failed = true;
                }
            }
        }
        let text =
            if self.all { every().map(|(number, name)| heading(number, name)).collect() } else { shown.join("\n") };
        io::stdout().write_all(text.as_bytes()).map_err(Exit::failed)?;
        if has_failed { Err(Exit::new(status::FAILED, "")) } else { Ok(()) }
    }
}

fn every() -> impl Iterator<Item = (i32, &'static str)> {
    (0..CODE_LIMIT).filter_map(|number| Some((number, Reason(number).name()?))).chain(SYNONYMS)
}

fn find(code: &str) -> Result<(i32, &'static str), String> {
    let word = code.trim().to_ascii_uppercase();
    let number = word.strip_prefix("0X").map_or_else(|| word.parse(), |digits| i32::from_str_radix(digits, 16));
    if let Ok(number) = number {
        return Reason(number).name().map(|name| (number, name)).ok_or_else(|| format!("{code} is not a reason code"));
    }
    let distance = |name: &str| {
        let forms = PREFIXES.iter().filter_map(|prefix| name.strip_prefix(prefix));
        forms.map(|form| strsim::damerau_levenshtein(form, &word)).min().unwrap_or(usize::MAX)
    };
    match every().map(|(number, name)| (distance(name), number, name)).min() {
        Some((0, number, name)) => Ok((number, name)),
        Some((1..=3, _, name)) => Err(format!("{code} is not a reason code; did you mean {name}?")),
        _ => Err(format!("{code} is not a reason code")),
    }
}

fn heading(number: i32, name: &str) -> String {
    format!("{number:10}  {number:#010x}  {name}\n")
}

fn is_name(line: &&str) -> bool {
    line.starts_with("MQRC") && !line.contains(' ')
}

/// Returns the lines of a reason's entry: its meaning, and then its causes.
fn entry(name: &str) -> Option<impl Iterator<Item = &'static str> + use<>> {
    let entry = EXPLANATIONS.split("\n\n").find(|entry| entry.lines().any(|line| line == name))?;
    Some(entry.lines().skip_while(is_name))
}

fn explanation(name: &str) -> String {
    let Some(mut lines) = entry(name) else { return "\nopenmqi never gives this reason.\n".into() };
    let meaning = lines.next().unwrap_or_default();
    let causes: String = lines.map(|line| format!("  {line}\n")).collect();
    format!("\n{meaning}\n\n{causes}")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::fs;
    use std::path::Path;

    use super::*;

    /// The reasons that the code under `path` names, apart from its tests and the ABI's lists.
    fn gather(path: &Path, names: &mut BTreeSet<String>) {
        if path.file_stem().is_some_and(|stem| stem == "tests" || stem == "abi" || stem == "codegen" || stem == "mqrc")
        {
            return;
        }
        if path.is_dir() {
            return fs::read_dir(path).unwrap().for_each(|entry| gather(&entry.unwrap().path(), names));
        }
        let is_code = path.extension().is_some_and(|extension| extension == "rs" || extension == "c");
        let text = if is_code { fs::read_to_string(path).unwrap() } else { String::new() };
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for word in code.split(|it: char| !it.is_ascii_alphanumeric() && it != '_' && it != ':') {
            let name = match word.rsplit_once("Reason::") {
                Some((_, name)) => name.strip_prefix("CF_").map_or(format!("MQRC_{name}"), |it| format!("MQRCCF_{it}")),
                None => word.trim_end_matches(':').to_owned(),
            };
            if PREFIXES[1..].iter().any(|prefix| name.starts_with(prefix))
                && !name.ends_with('_')
                && name == name.to_uppercase()
            {
                names.insert(name);
            }
        }
    }

    #[test]
    fn every_reason_that_the_product_names_has_a_meaning_and_a_cause() {
        let mut names = BTreeSet::new();
        for folder in ["../../src", "../../crates", "../../shims"] {
            gather(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut names);
        }
        assert!(names.contains("MQRC_Q_FULL") && names.contains("MQRCCF_OBJECT_OPEN"));
        names.retain(|name| entry(name).is_none_or(|lines| lines.count() < 2));
        assert!(names.is_empty(), "add these to crates/cli/src/reasons.txt: {names:?}");
    }

    #[test]
    fn every_entry_is_for_a_reason_that_has_no_other() {
        let mut unexplained: BTreeSet<_> = every().map(|(_, name)| name).collect();
        let strays: Vec<_> = EXPLANATIONS.lines().filter(is_name).filter(|name| !unexplained.remove(name)).collect();
        assert!(strays.is_empty(), "{strays:?}");
    }
}
