//! The patterns of LIKE.

#[derive(Debug)]
pub struct Pattern(Vec<Part>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Exactly(char),
    AnyOne,
    AnyRun,
}

impl Pattern {
    /// `None` when the pattern ends with an escape character that has nothing to escape.
    pub fn new(pattern: &str, escape: Option<char>) -> Option<Self> {
        let mut parts = Vec::new();
        let mut characters = pattern.chars();
        while let Some(character) = characters.next() {
            parts.push(match character {
                _ if Some(character) == escape => Part::Exactly(characters.next()?),
                '_' => Part::AnyOne,
                '%' => Part::AnyRun,
                _ => Part::Exactly(character),
            });
        }
        Some(Self(parts))
    }

    /// Only the latest `%` is ever retried, since it can take whatever an earlier one could.
    /// So the time is at most the product of the two lengths.
    pub fn matches(&self, text: &str) -> bool {
        let (mut parts, mut text) = (self.0.iter(), text.chars());
        let mut retry = None;
        loop {
            match parts.next() {
                Some(Part::AnyRun) if parts.len() == 0 => return true,
                Some(Part::AnyRun) => retry = Some((parts.clone(), text.clone())),
                part => match (part, text.next()) {
                    (None, None) => return true,
                    (Some(_), None) => return false,
                    (Some(&part), Some(found)) if part == Part::AnyOne || part == Part::Exactly(found) => {}
                    _ => {
                        let Some((after_run, untaken)) = &mut retry else { return false };
                        untaken.next();
                        (parts, text) = (after_run.clone(), untaken.clone());
                    }
                },
            }
        }
    }
}
