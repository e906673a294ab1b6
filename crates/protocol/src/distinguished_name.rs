//! Certificates' distinguished names as text, and the patterns for them that SSLPEER and SSLCERTI hold.

use openmqi_abi::{Failure, Reason};

const SERIAL_NUMBER: &str = "SERIALNUMBER";

/// The attributes that a pattern may name, the most specific first. Each has its object identifiers and its names, the
/// usual name first.
const ATTRIBUTES: [(&[&str], &[&str]); 16] = [
    (&["2.5.4.5"], &[SERIAL_NUMBER]),
    (&["0.9.2342.19200300.100.1.3", "1.2.840.113549.1.9.1"], &["MAIL", "E", "EMAIL", "EMAILADDRESS"]),
    (&["0.9.2342.19200300.100.1.1"], &["UID", "USERID"]),
    (&["2.5.4.3"], &["CN"]),
    (&["2.5.4.12"], &["T", "TITLE"]),
    (&["2.5.4.11"], &["OU"]),
    (&["0.9.2342.19200300.100.1.25"], &["DC"]),
    (&["2.5.4.10"], &["O"]),
    (&["2.5.4.9"], &["STREET"]),
    (&["2.5.4.7"], &["L"]),
    (&["2.5.4.8"], &["ST", "SP", "S"]),
    (&["2.5.4.17"], &["PC", "POSTALCODE"]),
    (&["2.5.4.6"], &["C"]),
    (&["1.2.840.113549.1.9.2"], &["UNSTRUCTUREDNAME"]),
    (&["1.2.840.113549.1.9.8"], &["UNSTRUCTUREDADDRESS"]),
    (&["2.5.4.46"], &["DNQ", "DNQUALIFIER"]),
];

/// One part of a name, such as `CN=app`, if its attribute is one that a pattern may name.
pub fn write_part(identifier: &str, value: &str) -> Option<String> {
    let (_, names) = ATTRIBUTES.iter().find(|(identifiers, _)| identifiers.contains(&identifier))?;
    let mut part = format!("{}=", names[0]);
    for character in value.chars() {
        part.extend(matches!(character, ',' | ';' | '"' | '\\').then_some('\\'));
        part.push(if character.is_control() { char::REPLACEMENT_CHARACTER } else { character });
    }
    Some(part)
}

/// The part that starts a subject: the serial number of the certificate itself.
pub fn write_serial_number(bytes: &[u8]) -> String {
    format!("{SERIAL_NUMBER}={}", bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(":"))
}

/// A pattern such as `CN=app*,O=Acme`. Each part must be in the name; case does not matter.
#[derive(Clone, Debug, PartialEq)]
pub struct PeerPattern(Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
struct Part {
    /// The attribute's usual name.
    attribute: String,
    /// In lower case, without its escapes and wildcards.
    value: String,
    any_start: bool,
    any_end: bool,
    has_inner_star: bool,
}

/// A character, and whether it was escaped with a backslash.
type EscapedChar = (char, bool);

impl PeerPattern {
    /// Reads any well-formed pattern, so that a stored one always loads. A new one goes through `for_subject` or
    /// `for_issuer`.
    pub fn parse(pattern: &str) -> Result<Self, Failure> {
        let parts = split(pattern).and_then(|parts| parts.iter().map(|(name, value)| Part::new(name, value)).collect());
        parts.map(Self).ok_or_else(|| fault(pattern, "is not like CN=name,O=company"))
    }

    /// Refuses a pattern that no certificate's subject would match.
    pub fn for_subject(pattern: &str) -> Result<Self, Failure> {
        let parsed = Self::parse(pattern)?;
        let is_hexadecimal = |value: &str| value.chars().all(|it| it.is_ascii_hexdigit() || it == ':');
        if parsed.first(SERIAL_NUMBER).is_some_and(|part| !is_hexadecimal(&part.value)) {
            return Err(fault(pattern, "has a SERIALNUMBER that is not a certificate's, like 1A:2B"));
        }
        parsed.0.iter().find_map(Part::fault).map_or(Ok(()), |what| Err(fault(pattern, &what)))?;
        Ok(parsed)
    }

    /// Refuses a pattern that no certificate's issuer would match.
    pub fn for_issuer(pattern: &str) -> Result<Self, Failure> {
        let parsed = Self::for_subject(pattern)?;
        match parsed.first(SERIAL_NUMBER) {
            Some(_) => Err(fault(pattern, "is for an issuer, whose serial number a certificate does not hold")),
            None => Ok(parsed),
        }
    }

    /// Repeated parts, such as OU, must match in order.
    pub fn matches(&self, name: &str) -> bool {
        let Some(mut parts) = split(name) else { return false };
        self.0.iter().all(|wanted| {
            let found = parts.iter().position(|(own, _)| *own == wanted.attribute).map(|index| parts.remove(index).1);
            found.is_some_and(|found| wanted.fits(&lower_case(&found)))
        })
    }

    /// A sort key that is greater for the more specific pattern. For each attribute in turn, that is the pattern that
    /// names it more often, then the one with fewer wildcards, and then the one with more characters.
    pub fn specificity(&self) -> Vec<(usize, Vec<(u8, usize)>)> {
        let of_attribute = |name: &str| {
            let parts: Vec<_> = self.0.iter().filter(|part| part.attribute == name).map(Part::specificity).collect();
            (parts.len(), parts)
        };
        ATTRIBUTES.iter().map(|(_, names)| of_attribute(names[0])).collect()
    }

    fn first(&self, attribute: &str) -> Option<&Part> {
        self.0.iter().find(|part| part.attribute == attribute)
    }
}

impl Part {
    /// A `*` may start or end a value.
    fn new(attribute: &str, written: &[EscapedChar]) -> Option<Self> {
        const STAR: &[EscapedChar] = &[('*', false)];
        let after_start = written.strip_prefix(STAR);
        let before_end = after_start.unwrap_or(written).strip_suffix(STAR);
        let value = before_end.or(after_start).unwrap_or(written);
        (!attribute.is_empty()).then(|| Self {
            attribute: attribute.to_owned(),
            value: lower_case(value),
            any_start: after_start.is_some(),
            any_end: before_end.is_some(),
            has_inner_star: value.contains(&STAR[0]),
        })
    }

    fn fault(&self) -> Option<String> {
        let (attribute, known) = (&self.attribute, ATTRIBUTES.map(|(_, names)| names[0]));
        if !known.contains(&attribute.as_str()) {
            Some(format!("names {attribute}, which is none of {}", known.join(", ")))
        } else if self.has_inner_star {
            Some(format!("has a * inside its {attribute}; a wildcard starts or ends a value, and \\* is a plain star"))
        } else {
            (self.value.is_empty() && !self.any_start).then(|| format!("has no value for {attribute}"))
        }
    }

    fn fits(&self, value: &str) -> bool {
        if self.attribute != SERIAL_NUMBER {
            return self.covers(&self.value, value);
        }
        // Tools print serial numbers with and without colons and leading zeros, so both are ignored.
        let (wanted, value) = (self.value.replace(':', ""), value.replace(':', ""));
        match (self.any_start, self.any_end) {
            (false, false) => wanted.trim_start_matches('0') == value.trim_start_matches('0'),
            _ => self.covers(&wanted, &value) || self.covers(&wanted, value.trim_start_matches("00")),
        }
    }

    fn covers(&self, wanted: &str, value: &str) -> bool {
        match (self.any_start, self.any_end) {
            (true, true) => value.contains(wanted),
            (true, false) => value.ends_with(wanted),
            (false, true) => value.starts_with(wanted),
            (false, false) => value == wanted,
        }
    }

    fn specificity(&self) -> (u8, usize) {
        let fixed_ends = if self.value.is_empty() { 0 } else { u8::from(!self.any_start) + u8::from(!self.any_end) };
        (fixed_ends, self.value.len())
    }
}

fn fault(pattern: &str, what: &str) -> Failure {
    Reason::SSL_PEER_NAME_ERROR.because(format!("'{pattern}' {what}"))
}

fn lower_case(written: &[EscapedChar]) -> String {
    written.iter().flat_map(|(character, _)| character.to_lowercase()).collect()
}

/// Each attribute's usual name and its value, split at the commas and semicolons that are neither quoted nor escaped.
fn split(name: &str) -> Option<Vec<(String, Vec<EscapedChar>)>> {
    let (mut parts, mut quoted) = (vec![Vec::new()], false);
    let mut characters = name.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' => quoted = !quoted,
            ',' | ';' if !quoted => parts.push(Vec::new()),
            '\\' => parts.last_mut()?.push((characters.next()?, true)),
            other => parts.last_mut()?.push((other, false)),
        }
    }
    let name_and_value = |part: Vec<EscapedChar>| {
        let (name, value) = part.split_at(part.iter().position(|&it| it == ('=', false))?);
        let name = lower_case(name).trim().to_uppercase();
        let usual = ATTRIBUTES.iter().find(|(_, names)| names.contains(&name.as_str())).map(|(_, names)| names[0]);
        let mut value: Vec<_> = value[1..].iter().copied().skip_while(|(it, _)| it.is_whitespace()).collect();
        while value.pop_if(|(it, _)| it.is_whitespace()).is_some() {}
        Some((usual.map_or(name, str::to_owned), value))
    };
    parts.into_iter().map(name_and_value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_a_pattern_must_be_in_the_name() {
        for (pattern, name, expected) in [
            ("CN=mqtest", "CN=MQtest,O=Acme", true),
            ("o=acme; CN=mq*", "CN=mqtest,O=Acme", true),
            ("CN=*test", "CN=mqtest", true),
            ("CN=*", "CN=mqtest", true),
            ("CN=mq", "CN=mqtest", false),
            ("CN=a,O=Acme", "CN=a", false),
            ("O=Acme", r"CN=x\,O=Acme", false),
            (r#"O="Acme, Inc""#, r"O=Acme\, Inc", true),
            ("OU=a,OU=b", "OU=b,OU=a", false),
            (r"CN=\*.example.com", "CN=*.example.com", true),
            (r"CN=\*.example.com", "CN=www.example.com", false),
            ("E=a@example.com,S=Kent,USERID=a", "MAIL=a@example.com,UID=a,ST=Kent", true),
            ("SERIALNUMBER=9a:2b", "SERIALNUMBER=00:9A:2B,CN=app", true),
            ("SERIALNUMBER=A2B", "SERIALNUMBER=0A:2B,CN=app", true),
            ("SERIALNUMBER=9A:*", "SERIALNUMBER=00:9A:2B,CN=app", true),
            ("SERIALNUMBER=1A:2B", "SERIALNUMBER=07,SERIALNUMBER=1A:2B", false),
            ("SERIALNUMBER=*,SERIALNUMBER=DE-77", "SERIALNUMBER=07,SERIALNUMBER=DE-77", true),
        ] {
            assert_eq!(PeerPattern::for_subject(pattern).unwrap().matches(name), expected, "{pattern} and {name}");
        }
    }

    #[test]
    fn a_pattern_that_could_never_match_is_refused() {
        for pattern in ["", "mqtest", "=a", "CN=a,", "CN=", "CNAME=a", "2.5.4.3=a", "CN=a*b", "SERIALNUMBER=0x1A"] {
            assert!(PeerPattern::for_subject(pattern).is_err(), "{pattern}");
        }
        assert!(PeerPattern::for_issuer("SERIALNUMBER=1A,CN=ca").is_err());
        assert!(PeerPattern::parse("SN=Smith").unwrap().matches("CN=a,SN=Smith"), "a stored rule goes on matching");
    }

    #[test]
    fn the_earlier_attribute_and_then_the_narrower_value_is_more_specific() {
        let rising = [
            "O=Acme Corporation",
            "OU=b",
            "OU=*,OU=*",
            "CN=*",
            "CN=*app*",
            "CN=a*",
            "CN=ap*",
            "CN=a",
            "SERIALNUMBER=1",
        ];
        assert!(rising.map(|it| PeerPattern::parse(it).unwrap().specificity()).is_sorted_by(|a, b| a < b));
    }
}
