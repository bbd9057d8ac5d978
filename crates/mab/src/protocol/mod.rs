//! The two languages in which chess GUIs talk to an engine.

mod cecp;
mod session;
mod uci;
pub mod xboard;

use std::collections::VecDeque;
use std::io::{BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};

use mab_engine::Control;
use mab_model::Fault;

pub use session::squeeze;

use crate::failure::Status;
use crate::output::{Output, printable};

/// Far more than the longest game in one `position` command.
const LONGEST_LINE: u64 = 1 << 22;
/// The lines that may wait to be read before the writer has to.
const BACKLOG: usize = 256;

/// Speaks the protocol that the first line of stdin names, if it names one. That line is only
/// peeked at, so anything else is left to be read as a problem.
pub fn run() -> Option<Status> {
    let speak = {
        let mut stdin = Some(std::io::stdin().lock()).filter(|stdin| !stdin.is_terminal())?;
        let start = String::from_utf8_lossy(stdin.fill_buf().unwrap_or_default());
        match start.trim_start_matches('\u{feff}').lines().next()?.trim() {
            "uci" => uci::run,
            "xboard" => cecp::run,
            _ => return None,
        }
    };
    let (output, (sender, events)) = (Output::new(false), mpsc::sync_channel(BACKLOG));
    let reader = sender.clone();
    std::thread::spawn(move || {
        let mut stdin = std::io::stdin().lock();
        let fault = loop {
            match read_line(&mut stdin) {
                Ok(Some(line)) => drop(reader.send(Event::Line(line))),
                end => break end.err(),
            }
        };
        let _ = reader.send(Event::Closed(fault));
    });
    let mut wire = Wire { sender, events, waiting: VecDeque::new(), is_closed: false, fault: None };
    speak(&mut wire, Voice(&output));
    let status = wire.fault.map_or(Status::Done, |fault| output.refuse(&fault.into()));
    Some(status.max(output.finish()))
}

/// Speaks UCI, or else CECP, to a GUI that has sent these lines and gone.
#[cfg(fuzzing)]
pub fn hear(is_uci: bool, waiting: VecDeque<String>, output: &Output) {
    let (speak, (sender, events)) = (if is_uci { uci::run } else { cecp::run }, mpsc::sync_channel(BACKLOG));
    speak(&mut Wire { sender, events, waiting, is_closed: true, fault: None }, Voice(output));
}

/// The next line, in whatever encoding, or nothing at the end. A line with no end in sight is a fault.
pub fn read_line(input: &mut impl BufRead) -> Result<Option<String>, Fault> {
    let mut bytes = Vec::new();
    match input.take(LONGEST_LINE).read_until(b'\n', &mut bytes).unwrap_or(0) as u64 {
        0 => Ok(None),
        LONGEST_LINE => Err(Fault::invalid("a line is 4 MiB or more, so Mab reads no further")
            .help("send each command on a line of its own")),
        _ => Ok(Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().into())),
    }
}

/// The first word of a line, and the rest.
pub fn split(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(first, rest)| (first, rest.trim_start()))
}

#[derive(Clone, Copy)]
struct Voice<'a>(&'a Output);

impl Voice<'_> {
    /// One line, at once. No text of a user's can break it in two.
    fn say(self, line: &str) {
        self.0.line(&printable(line));
        self.0.flush();
    }
}

enum Event {
    Line(String),
    /// With the fault, if one ended the input.
    Closed(Option<Fault>),
    SearchEnded,
}

/// What a line means for the search that is running.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reaction {
    /// It has been answered.
    Done,
    /// It can wait.
    Later,
    /// It can wait, and so can all that follow it.
    Queue,
    /// It ends the search, and is then read as usual.
    Interrupt,
    /// The same, and the search's move is not wanted.
    Cancel,
}

/// The GUI's lines.
struct Wire {
    sender: SyncSender<Event>,
    events: Receiver<Event>,
    /// Those that came during a search.
    waiting: VecDeque<String>,
    is_closed: bool,
    fault: Option<Fault>,
}

impl Wire {
    fn next(&mut self) -> Option<String> {
        while self.waiting.is_empty() && !self.is_closed {
            self.receive();
        }
        self.waiting.pop_front()
    }

    /// Waits for an event. Returns whether it was the end of the search.
    fn receive(&mut self) -> bool {
        match self.events.recv() {
            Ok(Event::Line(line)) => self.waiting.push_back(line),
            Ok(Event::SearchEnded) => return true,
            Ok(Event::Closed(fault)) => (self.is_closed, self.fault) = (true, fault),
            Err(_) => self.is_closed = true,
        }
        false
    }

    /// Runs `search` on another thread, and passes each line to `react` meanwhile. One that is
    /// `endless` lasts until it is interrupted. Gives nothing if it was cancelled.
    fn during<T: Send>(
        &mut self,
        endless: bool,
        search: impl FnOnce(&Control) -> Result<T, Fault> + Send,
        mut react: impl FnMut(&str) -> Reaction,
    ) -> Option<Result<T, Fault>> {
        /// Reports the end even of a search that has panicked.
        struct Bell(SyncSender<Event>);
        impl Drop for Bell {
            fn drop(&mut self) {
                let _ = self.0.send(Event::SearchEnded);
            }
        }
        let (control, bell) = (&Control::default(), Bell(self.sender.clone()));
        std::thread::scope(|scope| {
            let worker = scope.spawn(move || {
                let _bell = bell;
                search(control)
            });
            let (mut seen, mut has_ended, mut is_cancelled) = (0, false, false);
            loop {
                while seen < self.waiting.len() && !control.is_stopped() {
                    match react(&self.waiting[seen]) {
                        Reaction::Done => drop(self.waiting.remove(seen)),
                        Reaction::Later => seen += 1,
                        Reaction::Queue => seen = usize::MAX,
                        reaction => {
                            is_cancelled = reaction == Reaction::Cancel;
                            control.stop();
                        }
                    }
                }
                if endless && self.is_closed {
                    control.stop();
                }
                if has_ended && (control.is_stopped() || !endless) {
                    break;
                }
                has_ended |= self.receive();
            }
            let thought = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            (!is_cancelled).then_some(thought)
        })
    }
}
