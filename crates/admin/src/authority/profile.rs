//! Profiles: the names, exact or generic, that authority records are kept under.

use openmqi_abi::{Failure, MQ_AUTH_PROFILE_NAME_LENGTH, Reason};

/// The profile of the queue manager itself.
pub const OWN_PROFILE: &str = "self";
/// CRT under this profile allows any name.
pub const CLASS_PROFILE: &str = "@class";

pub fn is_generic(profile: &str) -> bool {
    profile.contains(['*', '?'])
}

pub(super) fn check(profile: &str) -> Result<(), Failure> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "._/%*?".contains(c);
    let spans: Vec<_> = profile.split('.').filter(|qualifier| qualifier.contains("**")).collect();
    let cause = if profile == CLASS_PROFILE {
        return Ok(());
    } else if !(1..=MQ_AUTH_PROFILE_NAME_LENGTH as usize).contains(&profile.len()) || !profile.chars().all(is_allowed) {
        format!("a profile has 1 to {MQ_AUTH_PROFILE_NAME_LENGTH} letters, digits and . _ / % * ?")
    } else if !matches!(spans[..], [] | ["**"]) {
        "** can stand once in a profile, as a whole qualifier".to_owned()
    } else {
        return Ok(());
    };
    Err(Reason::CF_PROFILE_NAME_ERROR.because(cause))
}

/// `?` is one character, `*` any within a qualifier, and `**` any number of qualifiers, even none.
pub fn profile_matches(profile: &str, name: &str) -> bool {
    let (mut wanted, mut found) = (profile.split('.'), name.split('.'));
    while let Some(qualifier) = wanted.next() {
        if qualifier == "**" {
            return wanted.rev().all(|last| found.next_back().is_some_and(|part| qualifier_matches(last, part)));
        }
        if !found.next().is_some_and(|part| qualifier_matches(qualifier, part)) {
            return false;
        }
    }
    found.next().is_none()
}

fn qualifier_matches(pattern: &str, text: &str) -> bool {
    let (pattern, text) = (pattern.as_bytes(), text.as_bytes());
    // Only the last `*` is ever tried again, so the time is at most the product of the lengths.
    let (mut wanted, mut found, mut retry) = (0, 0, None);
    while found < text.len() {
        match (pattern.get(wanted), retry) {
            (Some(b'*'), _) => (wanted, retry) = (wanted + 1, Some((wanted + 1, found))),
            (Some(&c), _) if c == b'?' || c == text[found] => (wanted, found) = (wanted + 1, found + 1),
            (_, Some((after, from))) => (wanted, found, retry) = (after, from + 1, Some((after, from + 1))),
            (_, None) => return false,
        }
    }
    pattern[wanted..].iter().all(|&c| c == b'*')
}

/// Greater for the more specific profile: from the left, a literal beats `?`, then `*`, then `**`.
pub fn specificity(profile: &str) -> Vec<u8> {
    let rank = |c| match c {
        '#' => 0,
        '*' => 1,
        '?' => 2,
        _ => 3,
    };
    profile.replace("**", "#").chars().map(rank).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wildcards_keep_to_their_qualifiers() {
        for (profile, name, matches) in [
            ("A.?", "A.B", true),
            ("A?B", "A.B", false),
            ("A.*", "A.BC", true),
            ("A.*", "A.B.C", false),
            ("A.*", "A", false),
            ("A.*X*Y", "A.BXXCY", true),
            ("A.**", "A", true),
            ("A.**", "A.B.C", true),
            ("A.**", "AB.C", false),
            ("A.**.Z", "A.Z", true),
            ("A.**.A", "A", false),
            ("**.Z", "A.B.Z", true),
            ("**", "A.B", true),
        ] {
            assert_eq!(profile_matches(profile, name), matches, "{profile} {name}");
        }
    }

    #[test]
    fn the_leftmost_difference_decides_specificity() {
        let ranked = ["**", "*.B.C", "A.**", "A.**.C", "A.*.C", "A.?.C", "A.B.*"];
        assert!(ranked.map(specificity).is_sorted_by(|less, more| less < more));
    }
}
