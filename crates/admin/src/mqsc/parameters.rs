//! Splits a command's text into parameters: keywords, each with or without values in parentheses.

use crate::quoting::unescape;

/// What separates words, besides commas.
pub const BLANKS: [char; 2] = [' ', '\t'];

#[derive(Debug, PartialEq)]
pub struct SyntaxError {
    /// The byte offset just past what is wrong.
    pub end: usize,
    pub cause: String,
}

#[derive(Debug)]
pub struct MqscParameter {
    /// In upper case.
    pub keyword: String,
    /// Empty without parentheses, since `()` is an error. Unquoted values are in upper case.
    pub values: Vec<String>,
    /// Whether a value is an escaped string, whose trailing blanks are kept.
    is_exact: bool,
    end: usize,
}

impl MqscParameter {
    pub fn error(&self, cause: impl Into<String>) -> SyntaxError {
        SyntaxError { end: self.end, cause: cause.into() }
    }

    /// Requires the keyword to stand alone.
    pub fn bare(&self) -> Result<(), SyntaxError> {
        if self.values.is_empty() { Ok(()) } else { Err(self.error(format!("{} takes no value", self.keyword))) }
    }

    /// Requires exactly one value.
    pub fn value(&self) -> Result<&str, SyntaxError> {
        self.exact_value().map(|value| self.unpadded(value))
    }

    pub fn unpadded<'a>(&self, value: &'a str) -> &'a str {
        if self.is_exact { value } else { value.trim_end_matches(' ') }
    }

    /// The one value, with its trailing blanks.
    pub fn exact_value(&self) -> Result<&str, SyntaxError> {
        match &self.values[..] {
            [value] => Ok(value),
            [] => Err(self.error(format!("{} needs a value in parentheses", self.keyword))),
            _ => Err(self.error(format!("{} takes one value; put text with blanks in single quotes", self.keyword))),
        }
    }

    pub fn yes_or_no(&self) -> Result<bool, SyntaxError> {
        match self.value()? {
            "YES" => Ok(true),
            "NO" => Ok(false),
            _ => Err(self.error(format!("{} takes YES or NO", self.keyword))),
        }
    }
}

pub fn split(text: &str) -> Result<Vec<MqscParameter>, SyntaxError> {
    let mut scanner = ParameterScanner { text, at: 0 };
    let mut parameters = Vec::new();
    loop {
        scanner.skip_separators();
        if scanner.at_end()? {
            return Ok(parameters);
        }
        parameters.push(scanner.parameter()?);
    }
}

struct ParameterScanner<'a> {
    text: &'a str,
    at: usize,
}

fn is_separator(c: char) -> bool {
    c == ',' || BLANKS.contains(&c)
}

fn is_curly_quote(c: char) -> bool {
    ('\u{2018}'..='\u{201F}').contains(&c)
}

fn is_word_character(c: char) -> bool {
    let invisible = c.is_whitespace() || c.is_control() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{FEFF}');
    !invisible && !is_curly_quote(c) && !"(),;'\"".contains(c)
}

impl<'a> ParameterScanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat(&mut self, expected: char) -> bool {
        let found = self.rest().starts_with(expected);
        self.at += if found { expected.len_utf8() } else { 0 };
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn skip_separators(&mut self) {
        self.take_while(is_separator);
    }

    fn error(&self, cause: impl Into<String>) -> SyntaxError {
        SyntaxError { end: self.at, cause: cause.into() }
    }

    /// A semicolon ends the command, even straight after a continuation mark.
    fn at_end(&mut self) -> Result<bool, SyntaxError> {
        let rest = self.rest();
        let after_mark = rest.strip_prefix(['+', '-']).unwrap_or(rest).trim_start_matches(BLANKS);
        let Some(beyond) = after_mark.strip_prefix(';') else { return Ok(rest.is_empty()) };
        self.at = self.text.len();
        if beyond.chars().all(|c| c == ';' || is_separator(c)) {
            Ok(true)
        } else {
            Err(self.error("nothing may follow the semicolon; start each command on a new line"))
        }
    }

    fn parameter(&mut self) -> Result<MqscParameter, SyntaxError> {
        let keyword = self.word()?;
        let mut parameter = MqscParameter { keyword, values: Vec::new(), is_exact: false, end: self.at };
        self.skip_separators();
        if self.eat('(') {
            self.values(&mut parameter)?;
            parameter.end = self.at;
        }
        Ok(parameter)
    }

    fn values(&mut self, MqscParameter { values, is_exact, .. }: &mut MqscParameter) -> Result<(), SyntaxError> {
        loop {
            self.skip_separators();
            match (self.eat(')'), values.is_empty()) {
                (true, true) => return Err(self.error("the parentheses are empty; write ' ' for a blank value")),
                (true, false) => return Ok(()),
                (false, _) if self.rest().starts_with("E'") => {
                    self.at += "E'".len();
                    let text = unescape(&self.quoted()?);
                    values.push(text.ok_or_else(|| self.error(r"the escapes are \\, \n, \r, \t and \u{HEX}"))?);
                    *is_exact = true;
                }
                (false, _) => values.push(if self.eat('\'') { self.quoted()? } else { self.word()? }),
            }
        }
    }

    /// Reads the text after an opening quote, in which two quotes stand for one.
    fn quoted(&mut self) -> Result<String, SyntaxError> {
        let mut text = String::new();
        loop {
            text.push_str(self.take_while(|c| c != '\''));
            if !self.eat('\'') {
                let hint = text.chars().find(|&c| is_curly_quote(c)).map(|c| format!(": {}", explain(c)));
                return Err(self.error(format!("the closing quote is missing{}", hint.unwrap_or_default())));
            }
            if !self.eat('\'') {
                return Ok(text);
            }
            text.push('\'');
        }
    }

    fn word(&mut self) -> Result<String, SyntaxError> {
        let word = self.take_while(is_word_character);
        if !word.is_empty() {
            return Ok(word.to_ascii_uppercase());
        }
        let next = self.rest().chars().next();
        self.at += next.map_or(0, char::len_utf8);
        Err(self.error(explain(next.unwrap_or(';'))))
    }
}

/// Why this character cannot start a word.
fn explain(c: char) -> String {
    let code = format!("U+{:04X}", u32::from(c));
    match c {
        ';' => "the closing parenthesis is missing".to_owned(),
        '(' => "this parenthesis follows no keyword; put text with parentheses in single quotes".to_owned(),
        ')' => "this parenthesis closes nothing".to_owned(),
        '\'' => "quoted text belongs in parentheses after a keyword".to_owned(),
        '"' => "MQSC quotes with ' and not with \"".to_owned(),
        '\u{A0}' => format!("a no-break space ({code}) stands here; replace it with a blank"),
        _ if is_curly_quote(c) => format!("{c} is a curly quote ({code}); replace it with a straight '"),
        _ => format!("an invisible character ({code}) stands here; remove it"),
    }
}
