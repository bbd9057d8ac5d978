//! What jobs that run side by side have to say, put in their order.
//!
//! The job whose turn it is speaks at once. The others never wait: what they say is held, and goes
//! to a temporary file once there is much of it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, MutexGuard};

use crate::lock::lock;
use crate::output::{Output, Saying};

/// The most bytes of results to hold in memory.
const ROOM: usize = 4 << 20;

pub struct Queue {
    outlet: Output,
    /// Whether results are dropped, and only messages get through.
    is_mute: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    turn: usize,
    waiting: BTreeMap<usize, Waiting>,
    bytes: usize,
    spool: Option<File>,
}

#[derive(Default)]
struct Waiting {
    parcels: Vec<Parcel>,
    has_ended: bool,
}

enum Parcel {
    Held(Saying),
    Spooled { start: u64, length: usize },
}

impl Queue {
    pub fn new(outlet: &Output, is_mute: bool) -> Self {
        Self { outlet: outlet.clone(), is_mute, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// Turns count from 0.
    pub fn say(&self, turn: usize, saying: Saying) {
        if self.is_mute && matches!(saying, Saying::Results(_)) {
            return;
        }
        let mut state = self.state();
        if turn == state.turn {
            self.outlet.say(saying);
            return self.outlet.flush();
        }
        let parcel = state.pack(saying);
        state.waiting.entry(turn).or_default().parcels.push(parcel);
    }

    /// Says that the job of `turn` has no more to say.
    pub fn end(&self, turn: usize) {
        let state = &mut *self.state();
        if turn != state.turn {
            return state.waiting.entry(turn).or_default().has_ended = true;
        }
        loop {
            state.turn += 1;
            let Waiting { parcels, has_ended } = state.waiting.remove(&state.turn).unwrap_or_default();
            for parcel in parcels {
                match state.unpack(parcel) {
                    Ok(saying) => self.outlet.say(saying),
                    Err(error) => self.outlet.break_off(error),
                }
            }
            if !has_ended {
                return self.outlet.flush();
            }
        }
    }
}

impl State {
    /// Without a temporary file, memory has to do.
    fn pack(&mut self, saying: Saying) -> Parcel {
        if let Saying::Results(text) = &saying {
            if self.bytes + text.len() > ROOM
                && let Ok(start) = self.spool(text)
            {
                return Parcel::Spooled { start, length: text.len() };
            }
            self.bytes += text.len();
        }
        Parcel::Held(saying)
    }

    fn spool(&mut self, text: &str) -> io::Result<u64> {
        let file = self.file()?;
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(text.as_bytes()).map(|()| start)
    }

    fn file(&mut self) -> io::Result<&mut File> {
        let file = self.spool.take().map_or_else(tempfile::tempfile, Ok)?;
        Ok(self.spool.insert(file))
    }

    fn unpack(&mut self, parcel: Parcel) -> io::Result<Saying> {
        match parcel {
            Parcel::Held(saying) => {
                if let Saying::Results(text) = &saying {
                    self.bytes -= text.len();
                }
                Ok(saying)
            }
            Parcel::Spooled { start, length } => {
                let (file, mut bytes) = (self.file()?, vec![0; length]);
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut bytes)?;
                String::from_utf8(bytes).map(Saying::Results).map_err(io::Error::other)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_said_out_of_turn_comes_in_turn_however_long() {
        let mut file = tempfile::tempfile().unwrap();
        let queue = Queue::new(&Output::for_page(file.try_clone().unwrap()), false);
        let long = |letter: &str| letter.repeat(ROOM * 2 / 3);
        for (turn, text) in [(2, long("c")), (1, long("b")), (2, long("d")), (0, "a".into())] {
            queue.say(turn, Saying::Results(text));
        }
        assert!(queue.state().spool.is_some());
        [1, 0].into_iter().for_each(|turn| queue.end(turn));
        queue.say(2, Saying::Results("e".into()));
        file.rewind().unwrap();
        assert!(io::read_to_string(file).unwrap() == format!("a{}{}{}e", long("b"), long("c"), long("d")));
    }
}
