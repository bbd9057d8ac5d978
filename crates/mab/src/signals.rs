//! Signals that would end a run without a word.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use crate::failure::Status;

/// The exit status when a second signal will not wait for the results.
const CUT_SHORT: i32 = Status::CutShort.code() as i32;

/// Catches Ctrl-C and its like from now on, and gives the flag that they raise.
pub fn interruption() -> Arc<AtomicBool> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let flag = Arc::default();
        // Without a handler the signal still ends the run, only less gracefully.
        let _ = catch(&flag);
        flag
    });
    Arc::clone(&FLAG)
}

#[cfg(unix)]
fn catch(flag: &Arc<AtomicBool>) -> std::io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, CUT_SHORT, Arc::clone(flag))?;
        signal_hook::flag::register(signal, Arc::clone(flag))?;
    }
    Ok(())
}

/// Windows has console events. The signals of its C library only imitate them, and not alike everywhere.
#[cfg(windows)]
fn catch(flag: &Arc<AtomicBool>) -> Result<(), ctrlc::Error> {
    let flag = Arc::clone(flag);
    ctrlc::set_handler(move || {
        if flag.swap(true, std::sync::atomic::Ordering::Relaxed) {
            std::process::exit(CUT_SHORT);
        }
    })
}

/// Makes a write past `ulimit -f` fail as on a full disk. By default its signal ends the program.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}
