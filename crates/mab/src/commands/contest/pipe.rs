//! Another engine's process. Nothing that it does or fails to do can hold up the match.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use mab_engine::Control;

use super::entrant::Lapse;
use crate::protocol::read_line;

/// How often a wait looks whether the match has been stopped.
const TICK: Duration = Duration::from_millis(50);
/// The lines that may wait to be read before the engine has to.
const BACKLOG: usize = 1024;

pub struct Pipe {
    child: Child,
    orders: Sender<String>,
    answers: Receiver<String>,
}

impl Pipe {
    pub fn open(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let ((orders, unsent), (heard, answers)) = (mpsc::channel::<String>(), mpsc::sync_channel(BACKLOG));
        let pipe = Self { child, orders, answers };
        std::thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|line| input.write_all(line.as_bytes())))?;
        std::thread::Builder::new().spawn(move || {
            let mut output = BufReader::new(output);
            std::iter::from_fn(|| read_line(&mut output).ok()?).try_for_each(|line| heard.send(line))
        })?;
        Ok(pipe)
    }

    /// If the engine has gone, that shows when it is next listened to.
    pub fn say(&self, line: &str) {
        let _ = self.orders.send(format!("{line}\n"));
    }

    /// Passes lines to `read` until it makes something of one, for at most `patience`.
    pub fn listen<T>(
        &self,
        patience: Duration,
        control: &Control,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Lapse> {
        let started = Instant::now();
        while let Some(left) = patience.checked_sub(started.elapsed()).filter(|_| !control.is_stopped()) {
            match self.answers.recv_timeout(left.min(TICK)).map(|line| read(&line)) {
                Ok(Some(found)) => return Ok(found),
                Err(RecvTimeoutError::Disconnected) => return Err(Lapse::Crash),
                Ok(None) | Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Lapse::Silence)
    }
}

impl Drop for Pipe {
    /// Asks the engine to leave, and after a moment makes it.
    fn drop(&mut self) {
        self.say("quit");
        let _ = self.listen(4 * TICK, &Control::default(), |_| None::<()>);
        // It may have ended already, which is as good.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
