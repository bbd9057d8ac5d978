//! Results to stdout and messages to stderr. A write that fails is remembered, never a panic.

pub mod claim;
pub mod failure;
pub mod json;
pub mod place;
pub mod queue;
pub mod save;

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use annotate_snippets::Level;
use indicatif::{ProgressBar, ProgressDrawTarget};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::failure::{Failure, Status};
use crate::lock::lock;
use crate::queue::Queue;
use crate::save::unwritable;

/// A clone writes to the same place.
#[derive(Clone)]
pub struct Output {
    pub is_json: bool,
    /// Whether a page reads it. Messages and progress are then objects among the results.
    pub is_page: bool,
    state: Arc<Mutex<State>>,
}

/// One piece of what a job says.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Saying {
    Results(String),
    Message(String),
    #[serde(skip)]
    Progress(Option<ProgressBar>),
}

/// The way from a job's output to the run's, on which sayings wait for their turn.
struct Relay {
    queue: Arc<Queue>,
    turn: usize,
    /// A copy of the results and messages, with the bytes that it may still take.
    copy: Option<(Vec<Saying>, usize)>,
}

impl Relay {
    fn send(&mut self, saying: Saying) {
        if let Saying::Results(text) | Saying::Message(text) = &saying {
            self.copy = self.copy.take().and_then(|(mut copy, room)| {
                copy.push(saying.clone());
                Some((copy, room.checked_sub(text.len())?))
            });
        }
        self.queue.say(self.turn, saying);
    }
}

struct State {
    relay: Option<Relay>,
    sink: Box<dyn Write + Send>,
    /// Whole lines wait here, so that they never land in the middle of the progress line.
    pending: String,
    progress: Option<ProgressBar>,
    error: Option<io::Error>,
    kept: Option<Kept>,
}

/// What went wrong, for a caller who is not to see it printed.
#[derive(Default)]
pub struct Kept {
    pub errors: Vec<Failure>,
    pub warnings: Vec<Failure>,
}

/// The bytes that may wait for the next [`Output::flush`].
const BATCH: usize = 1 << 16;

impl State {
    fn flush(&mut self) {
        let pending = std::mem::take(&mut self.pending);
        match &mut self.relay {
            Some(relay) if !pending.is_empty() => relay.send(Saying::Results(pending)),
            _ => self.write(pending.as_bytes()),
        }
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
        let state = State {
            relay: None,
            sink: Box::new(io::stdout()),
            pending: String::new(),
            progress: None,
            error: None,
            kept: None,
        };
        Self { is_json, is_page: false, state: Mutex::new(state).into() }
    }

    /// Sends everything to `sink`, as JSON.
    pub fn for_page(sink: impl Write + Send + 'static) -> Self {
        let output = Self { is_page: true, ..Self::new(true) };
        output.state().sink = Box::new(sink);
        output
    }

    /// Prints nothing, and keeps the errors and warnings.
    pub fn silent() -> Self {
        let output = Self::for_page(io::sink());
        output.state().kept = Some(Kept::default());
        output
    }

    pub fn into_kept(self) -> Kept {
        self.state().kept.take().unwrap_or_default()
    }

    /// An output for one of several jobs. It keeps a copy of what it says, while that fits in `room`.
    pub fn relayed(&self, queue: &Arc<Queue>, turn: usize, room: usize) -> Self {
        let output = Self::new(self.is_json);
        output.state().relay = Some(Relay { queue: Arc::clone(queue), turn, copy: Some((Vec::new(), room)) });
        output
    }

    /// All that a relayed output has said, if there was room for a copy.
    pub fn into_copy(self) -> Option<Vec<Saying>> {
        self.flush();
        Some(self.state().relay.take()?.copy?.0)
    }

    pub fn say(&self, saying: Saying) {
        match saying {
            Saying::Results(text) => self.text(&text),
            Saying::Message(text) => self.message(&text),
            Saying::Progress(progress) => self.set_progress(progress),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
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

    /// Says that some results are lost, so that no more may follow.
    pub fn break_off(&self, error: io::Error) {
        self.flush();
        self.state().error.get_or_insert(error);
    }

    /// Whether nobody can read the results any more.
    pub fn is_broken(&self) -> bool {
        self.state().error.is_some()
    }

    /// Shows a bar that is hidden so far, if stderr is a terminal.
    pub fn set_progress(&self, progress: Option<ProgressBar>) {
        let mut state = self.state();
        if let Some(relay) = &mut state.relay {
            return relay.send(Saying::Progress(progress));
        }
        progress.iter().for_each(|bar| bar.set_draw_target(ProgressDrawTarget::stderr()));
        state.progress = progress;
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

    /// Reports that the file `path` could not be written.
    pub fn cannot_save(&self, path: &Path, error: &io::Error) -> Status {
        self.cannot_write(&unwritable(path, error))
    }

    pub fn cannot_write(&self, failure: &Failure) -> Status {
        self.error(failure, &json::error(failure, Status::CannotWrite));
        Status::CannotWrite
    }

    fn error(&self, failure: &Failure, object: &Value) {
        self.state().kept.iter_mut().for_each(|kept| kept.errors.push(failure.clone()));
        if self.is_json {
            self.object(object);
        }
        if !self.is_page {
            self.message(&failure.render(Level::ERROR, wants_colour()));
        }
    }

    pub fn warn(&self, failure: &Failure) {
        self.state().kept.iter_mut().for_each(|kept| kept.warnings.push(failure.clone()));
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
        if let Some(relay) = &mut self.state().relay {
            return relay.send(Saying::Message(message.into()));
        }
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
    // A Windows console has to be asked, or it prints the codes.
    io::stderr().is_terminal()
        && !anstyle_query::no_color()
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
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
