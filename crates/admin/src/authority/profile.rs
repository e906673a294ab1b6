//! Profiles: the names, exact or generic, that authority records are kept under.

use openmqi_abi::{Failure, MQ_AUTH_PROFILE_NAME_LENGTH, Reason};
use openmqi_model::glob::{self, Token};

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
    let token = |qualifier| if qualifier == "**" { Token::Many } else { Token::Literal(qualifier) };
    let accepts = |qualifier, found| glob::matches_text(qualifier, '*', Some('?'), found);
    glob::matches(profile.split('.').map(token), name.split('.'), accepts)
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
