//! Results to stdout and messages to stderr. A write that fails is remembered, never a panic.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use annotate_snippets::Level;
use indicatif::ProgressBar;
use serde_json::Value;

use crate::failure::{Failure, Status};
use crate::json;

pub struct Output {
    pub is_json: bool,
    /// Whether a page reads it. Messages and progress are then objects among the results.
    pub is_page: bool,
    state: Mutex<State>,
}

struct State {
    sink: Box<dyn Write + Send>,
    /// Whole lines wait here, so that they never land in the middle of the progress line.
    pending: String,
    progress: Option<ProgressBar>,
    error: Option<io::Error>,
}

/// The bytes that may wait for the next [`Output::flush`].
const BATCH: usize = 1 << 16;

impl State {
    fn flush(&mut self) {
        let pending = std::mem::take(&mut self.pending);
        self.write(pending.as_bytes());
    }

    fn write(&mut self, bytes: &[u8]) {
        if bytes.is_empty() || self.error.is_some() {
            return;
        }
        let mut write = || self.sink.write_all(bytes).and_then(|()| self.sink.flush());
        let written = match &self.progress {
            Some(progress) => progress.suspend(write),
            None => write(),
        };
        self.error = written.err();
    }
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        let state =
            State { sink: Box::new(io::stdout()), pending: String::new(), progress: None, error: None };
        Self { is_json, is_page: false, state: Mutex::new(state) }
    }

    /// Sends everything to `sink`, as JSON.
    pub fn for_page(sink: impl Write + Send + 'static) -> Self {
        let output = Self { is_page: true, ..Self::new(true) };
        output.state().sink = Box::new(sink);
        output
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Prints whole lines.
    pub fn text(&self, lines: &str) {
        let mut state = self.state();
        state.pending.push_str(lines);
        if state.pending.len() > BATCH {
            state.flush();
        }
    }

    /// Prints what is not text.
    pub fn bytes(&self, bytes: &[u8]) {
        let mut state = self.state();
        state.flush();
        state.write(bytes);
    }

    pub fn line(&self, line: &str) {
        self.text(&format!("{line}\n"));
    }

    pub fn object(&self, object: &Value) {
        self.line(&object.to_string());
    }

    /// Prints a result for programs or for people, whichever was asked for.
    pub fn either(&self, object: &Value, line: &str) {
        if self.is_json { self.object(object) } else { self.line(line) }
    }

    pub fn flush(&self) {
        self.state().flush();
    }

    /// Whether nobody can read the results any more.
    pub fn is_broken(&self) -> bool {
        self.state().error.is_some()
    }

    pub fn set_progress(&self, progress: Option<ProgressBar>) {
        self.state().progress = progress;
    }

    /// Reports an error, and returns the status that it calls for.
    pub fn refuse(&self, failure: &Failure) -> Status {
        self.error(failure, &json::error(failure, failure.status()));
        failure.status()
    }

    /// As [`refuse`](Self::refuse), for one "problem" or "game" among several.
    pub fn refuse_one(&self, kind: &str, number: usize, failure: &Failure) -> Status {
        let mut object = json::error(failure, failure.status());
        object[kind] = number.into();
        self.error(failure, &object);
        failure.status()
    }

    pub fn cannot_write(&self, failure: &Failure) -> Status {
        self.error(failure, &json::error(failure, Status::CannotWrite));
        Status::CannotWrite
    }

    fn error(&self, failure: &Failure, object: &Value) {
        if self.is_json {
            self.object(object);
        }
        if !self.is_page {
            self.message(&failure.render(Level::ERROR, wants_colour()));
        }
    }

    pub fn warn(&self, failure: &Failure) {
        if self.is_page {
            return self.message(&failure.fault.to_string());
        }
        self.message(&failure.render(Level::WARNING, wants_colour()));
    }

    /// Prints to stderr, after the results so far.
    pub fn message(&self, message: &str) {
        if self.is_page {
            return self.object(&serde_json::json!({ "type": "message", "text": message }));
        }
        self.flush();
        // There is nowhere left to report a failure.
        let _ = writeln!(io::stderr(), "{message}");
    }

    pub fn finish(&self) -> Status {
        self.flush();
        let Some(error) = self.state().error.take() else { return Status::Done };
        // A reader such as `head` has all it wants, and needs no message.
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Status::CutShort;
        }
        self.message(&format!("error: cannot write the results, so they are incomplete: {error}"));
        Status::CannotWrite
    }
}

fn wants_colour() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A user's text with its control characters spelt out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    text.chars()
        .map(|c| if c.is_control() && c != '\t' { c.escape_unicode().to_string() } else { c.to_string() })
        .collect()
}
