//! Wildcard matching, for every pattern that has "any one" and "any number": LIKE, profiles and topic strings.
//!
//! Each of those has its own wildcard characters and escapes, and some match levels or qualifiers and not characters.
//! So the caller parses its pattern into tokens.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<T> {
    Literal(T),
    /// Exactly one item.
    One,
    /// Any number of items, even none.
    Many,
}

impl<T> Token<T> {
    pub fn literal(&self) -> Option<&T> {
        if let Self::Literal(literal) = self { Some(literal) } else { None }
    }

    pub fn as_ref(&self) -> Token<&T> {
        match self {
            Self::Literal(literal) => Token::Literal(literal),
            Self::One => Token::One,
            Self::Many => Token::Many,
        }
    }
}

/// Whether the pattern matches all of `items`. `accepts` compares a literal with an item.
///
/// Only the latest [`Token::Many`] is ever retried, since it can take whatever an earlier one could. So the time is at
/// most the product of the two lengths.
pub fn matches<T, I>(
    mut pattern: impl Iterator<Item = Token<T>> + Clone,
    mut items: impl Iterator<Item = I> + Clone,
    accepts: impl Fn(T, I) -> bool,
) -> bool {
    let mut retry = None;
    loop {
        let is_match = match pattern.next() {
            Some(Token::Many) if pattern.clone().next().is_none() => return true,
            Some(Token::Many) => {
                retry = Some((pattern.clone(), items.clone()));
                true
            }
            token => match (token, items.next()) {
                (token, None) => return token.is_none(),
                (Some(Token::Literal(literal)), Some(item)) => accepts(literal, item),
                (token, Some(_)) => token.is_some(),
            },
        };
        if !is_match {
            let Some((after_many, untaken)) = &mut retry else { return false };
            untaken.next();
            (pattern, items) = (after_many.clone(), untaken.clone());
        }
    }
}

/// For a pattern of characters with no escapes, in which `many` and `one` are the wildcards.
pub fn matches_text(pattern: &str, many: char, one: Option<char>, text: &str) -> bool {
    let token = |character| match character {
        _ if character == many => Token::Many,
        _ if Some(character) == one => Token::One,
        _ => Token::Literal(character),
    };
    matches(pattern.chars().map(token), text.chars(), |literal, found| literal == found)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn by_trying_everything(pattern: &[char], text: &[char]) -> bool {
        match (pattern, text) {
            ([], _) => text.is_empty(),
            (['*', rest @ ..], _) => (0..=text.len()).any(|taken| by_trying_everything(rest, &text[taken..])),
            ([first, rest @ ..], [found, tail @ ..]) => {
                (*first == '?' || first == found) && by_trying_everything(rest, tail)
            }
            (_, []) => false,
        }
    }

    proptest! {
        #[test]
        fn it_agrees_with_an_exhaustive_search(pattern in "[aé*?]{0,7}", text in "[aé]{0,7}") {
            let characters = |text: &str| text.chars().collect::<Vec<_>>();
            let expected = by_trying_everything(&characters(&pattern), &characters(&text));
            prop_assert_eq!(matches_text(&pattern, '*', Some('?'), &text), expected);
        }
    }

    #[test]
    fn a_pattern_of_many_wildcards_finishes() {
        assert!(!matches_text(&("*a".repeat(500) + "b"), '*', None, &"a".repeat(2000)));
    }
}
