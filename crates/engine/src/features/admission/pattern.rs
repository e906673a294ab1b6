//! The patterns of channel authentication rules: for channel names, and for addresses.

use std::cmp::Reverse;
use std::net::IpAddr;
use std::ops::RangeInclusive;

use openmqi_abi::{Failure, Reason};
use openmqi_model::glob;

/// What each of the 4 or 8 parts of an address may be. With no parts, any address matches.
#[derive(Debug, Default)]
pub struct AddressPattern(Vec<RangeInclusive<u16>>);

impl AddressPattern {
    /// A part is a number, a range such as `5-24`, or `*`. A final `*` stands for all the parts that remain.
    pub fn parse(pattern: &str) -> Result<Self, Failure> {
        let parts = match pattern {
            "*" => Some(Vec::new()),
            _ if pattern.contains(':') => version_6(pattern),
            _ if pattern.contains(char::is_alphabetic) => {
                let cause = format!("not supported: host names in rules ('{pattern}'); give an IP address");
                return Err(Reason::FUNCTION_NOT_SUPPORTED.because(cause));
            }
            _ => parts(pattern.split('.').collect(), 4, 10, u8::MAX.into()),
        };
        parts.map(Self).ok_or_else(|| {
            Reason::CF_IPADDR_ERROR.because(format!("'{pattern}' is not like 192.0.2.*, 192.0.2.5-24 or 2001:db8:*"))
        })
    }

    pub fn matches(&self, address: IpAddr) -> bool {
        let parts = match address {
            IpAddr::V4(address) => address.octets().map(u16::from).to_vec(),
            IpAddr::V6(address) => address.segments().to_vec(),
        };
        self.0.is_empty()
            || self.0.len() == parts.len() && self.0.iter().zip(&parts).all(|(range, part)| range.contains(part))
    }

    /// Gives a key that sorts addresses by how specific they are. From the left, the narrower range is the more
    /// specific.
    pub fn specificity(&self) -> Vec<Reverse<u16>> {
        self.0.iter().map(|range| Reverse(range.end() - range.start())).collect()
    }
}

/// Each `*` in a profile stands for any characters, or none.
pub fn covers(profile: &str, name: &str) -> bool {
    glob::matches_text(profile, '*', None, name)
}

/// Gives a key that sorts profiles by how specific they are. From the left, a literal character ranks above the
/// profile's end, which ranks above a `*`.
pub fn specificity(profile: &str) -> Vec<u8> {
    profile.bytes().map(|byte| if byte == b'*' { 0 } else { 2 }).chain([1]).collect()
}

fn version_6(pattern: &str) -> Option<Vec<RangeInclusive<u16>>> {
    let mut written: Vec<_> = pattern.split(':').collect();
    if let Some((before, after)) = pattern.split_once("::") {
        let after: Vec<_> = after.split_terminator(':').collect();
        written = before.split_terminator(':').collect();
        let zeros = 7usize.checked_sub(written.len() + after.len())? + 1;
        written.extend(std::iter::repeat_n("0", zeros).chain(after));
    }
    parts(written, 8, 16, u16::MAX)
}

fn parts(mut written: Vec<&str>, count: usize, radix: u32, max: u16) -> Option<Vec<RangeInclusive<u16>>> {
    if written.last() == Some(&"*") && written.len() < count {
        written.resize(count, "*");
    }
    let number = |digits| u16::from_str_radix(digits, radix).ok().filter(|&number| number <= max);
    let range = |part| match (part, str::split_once(part, '-')) {
        ("*", _) => Some(0..=max),
        (_, Some((low, high))) => Some(number(low)?..=number(high)?).filter(|range| !range.is_empty()),
        (_, None) => number(part).map(|only| only..=only),
    };
    written.into_iter().map(range).collect::<Option<Vec<_>>>().filter(|parts| parts.len() == count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_may_stand_anywhere_in_a_profile() {
        for (profile, name, expected) in
            [("*", "A", true), ("A*", "A", true), ("A*A", "A", false), ("*.B*.D", "A.BC.D", true), ("A", "AB", false)]
        {
            assert_eq!(covers(profile, name), expected, "{profile} and {name}");
        }
        assert!(["*", "*B", "A*", "A*B", "AB*", "AB"].map(specificity).is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn addresses_match_part_by_part() {
        for (pattern, address, expected) in [
            ("*", "::1", true),
            ("192.0.*", "192.0.2.9", true),
            ("192.*.2.9", "192.0.2.8", false),
            ("192.0.2.5-24", "192.0.2.24", true),
            ("192.0.2.5-24", "192.0.2.25", false),
            ("0.*", "::1", false),
            ("::1", "::1", true),
            ("2001:db8:*", "2001:db8::7", true),
            ("2001:db8::1-f", "2001:db8::10", false),
        ] {
            let matches = AddressPattern::parse(pattern).unwrap().matches(address.parse().unwrap());
            assert_eq!(matches, expected, "{pattern} and {address}");
        }
        for bad in ["", "1.2.3", "1.2.3.256", "1.2.3.9-1", "1.2.3.4.*", "1::2::3", "1.2.3.4/8", "example.com"] {
            assert!(AddressPattern::parse(bad).is_err(), "{bad}");
        }
    }
}
