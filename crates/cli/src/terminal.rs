//! MQSC typed at a terminal: line editing, history and completion, read like any other script.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use openmqi_admin::{Kinds, mqsc};

const MAX_HISTORY: usize = 1000;
const PROMPT: &str = "MQSC> ";
const CONTINUATION_PROMPT: &str = "    > ";

pub struct Terminal<'a> {
    editor: Editor<Completion<'a>, FileHistory>,
    history: Option<PathBuf>,
    unread: Cursor<String>,
}

struct Completion<'a> {
    names: &'a dyn Fn(Kinds) -> Vec<String>,
    /// The lines of an unfinished command.
    earlier: String,
}

impl<'a> Terminal<'a> {
    pub fn new(history: Option<PathBuf>, names: &'a dyn Fn(Kinds) -> Vec<String>) -> io::Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List).max_history_size(MAX_HISTORY);
        let mut editor = config.and_then(|config| Editor::with_config(config.build())).map_err(io::Error::other)?;
        editor.set_helper(Some(Completion { names, earlier: String::new() }));
        let mut terminal = Self { editor, history, unread: Cursor::default() };
        if terminal.history.as_ref().is_some_and(|file| file.exists()) {
            terminal.with_history(Editor::load_history);
        }
        Ok(terminal)
    }

    /// Returns lines only once their command is complete, so that Ctrl-C can drop all of it. The result is empty at the
    /// end of input.
    fn next_lines(&mut self) -> io::Result<String> {
        let mut lines = String::new();
        loop {
            self.editor.helper_mut().into_iter().for_each(|helper| helper.earlier.clone_from(&lines));
            match self.editor.readline(if lines.is_empty() { PROMPT } else { CONTINUATION_PROMPT }) {
                Ok(line) => lines.extend([&line, "\n"]),
                Err(ReadlineError::Interrupted) => lines.clear(),
                Err(ReadlineError::Eof) => return Ok(lines),
                Err(error) => return Err(io::Error::other(error)),
            }
            if let Some(commands) = mqsc::whole_commands(&lines).filter(|_| !lines.is_empty()) {
                for command in commands.into_iter().filter(|command| !mqsc::may_hold_secret(command)) {
                    self.editor.add_history_entry(command).map_err(io::Error::other)?;
                }
                self.with_history(Editor::append_history);
                return Ok(lines);
            }
        }
    }

    /// A history file that cannot be used is reported once, and stops nothing.
    fn with_history(
        &mut self,
        action: impl FnOnce(&mut Editor<Completion<'a>, FileHistory>, &PathBuf) -> rustyline::Result<()>,
    ) {
        if let Some(file) = &self.history
            && let Err(error) = action(&mut self.editor, file)
        {
            eprintln!("runmqsc: cannot keep the history in {}: {error}", file.display());
            self.history = None;
        }
    }
}

impl Read for Terminal<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread = Cursor::new(self.next_lines()?);
        }
        self.unread.read(buffer)
    }
}

impl Completer for Completion<'_> {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        // A mark at the cursor keeps the blanks before it, which joining the lines would drop.
        let joined =
            mqsc::whole_commands(&[&self.earlier, &line[..cursor], "|"].concat()).and_then(|mut all| all.pop());
        let Some(text) = joined.as_deref().and_then(|text| text.strip_suffix('|')) else {
            return Ok((cursor, Vec::new()));
        };
        let (start, words) = mqsc::complete(text, self.names);
        // A word that began on an earlier line cannot be replaced.
        Ok(line[..cursor].strip_suffix(&text[start..]).map_or((cursor, Vec::new()), |before| (before.len(), words)))
    }
}

impl rustyline::hint::Hinter for Completion<'_> {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completion<'_> {}
impl rustyline::validate::Validator for Completion<'_> {}
impl rustyline::Helper for Completion<'_> {}
