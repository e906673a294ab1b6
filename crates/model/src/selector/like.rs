//! The patterns of LIKE.

use crate::glob::{self, Token};

#[derive(Debug)]
pub struct LikePattern(Vec<Token<char>>);

impl LikePattern {
    /// `None` when the pattern ends with an escape character that has nothing to escape.
    pub fn new(pattern: &str, escape: Option<char>) -> Option<Self> {
        let mut tokens = Vec::new();
        let mut characters = pattern.chars();
        while let Some(character) = characters.next() {
            tokens.push(match character {
                _ if Some(character) == escape => Token::Literal(characters.next()?),
                '_' => Token::One,
                '%' => Token::Many,
                _ => Token::Literal(character),
            });
        }
        Some(Self(tokens))
    }

    pub fn matches(&self, text: &str) -> bool {
        glob::matches(self.0.iter().copied(), text.chars(), |literal, found| literal == found)
    }
}
