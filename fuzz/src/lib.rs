//! What the targets share.

use std::collections::{HashMap, VecDeque};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{LazyLock, Mutex, Once, PoisonError};

use mab_engine::{Engine, Shortcuts};
use mab_model::{ConditionEntry, Fault, Setup, Variant};
use mab_notation::{fen, game, variant};

/// How many moves are played from each position that was read.
const PLIES: usize = 3;

/// Runs `check` on `input`. A panic does not end the run: the shortest input for each place of
/// a panic is kept in `findings/`, under the name of that place.
pub fn attempt(input: &[u8], check: impl FnOnce()) {
    static HOOK: Once = Once::new();
    static FIRST: Mutex<Option<(String, String)>> = Mutex::new(None);
    HOOK.call_once(|| {
        panic::set_hook(Box::new(|info| {
            let place = info.location().map(ToString::to_string).unwrap_or_default();
            FIRST.lock().unwrap().get_or_insert((place, info.to_string()));
        }));
    });
    let _ = panic::catch_unwind(AssertUnwindSafe(check));
    let Some((place, message)) = FIRST.lock().unwrap().take() else { return };
    let program = std::env::current_exe().unwrap();
    let name: Vec<_> = place.rsplit(['/', ':']).take(5).collect();
    let name = name.into_iter().rev().collect::<Vec<_>>().join("-");
    let path = format!("findings/{}-{name}", program.file_name().unwrap().display());
    if std::fs::metadata(&path).ok().is_none_or(|kept| kept.len() >= input.len() as u64) {
        eprintln!("{path}: {message}");
        std::fs::write(path, input).unwrap();
    }
}

/// As [`attempt`], for the readers of text.
pub fn attempt_text(input: &[u8], check: impl FnOnce(&str)) {
    attempt(input, || check(&String::from_utf8_lossy(input)));
}

/// The value, or else nothing, once the fault has been shown with its place in `text`.
pub fn shown<T>(text: &str, result: Result<T, Fault>) -> Option<T> {
    let show = |fault: Fault| {
        assert!(fault.span.clone().is_none_or(|span| text.get(span).is_some()), "{fault:?} is out of place");
        mab::fuzzing::blame(text, fault);
    };
    result.map_err(show).ok()
}

/// The conditions that the engine has.
pub static CONDITIONS: LazyLock<Vec<ConditionEntry>> = LazyLock::new(mab_engine::conditions);

/// The built-in variant of this name, or chess. Each is read only once.
pub fn built_in(name: Option<&str>) -> Result<Variant, Fault> {
    static ALL: LazyLock<HashMap<&str, Result<Variant, Fault>>> = LazyLock::new(|| {
        variant::built_in_names().map(|name| (name, variant::built_in(name, &CONDITIONS))).collect()
    });
    let name = name.unwrap_or("chess");
    ALL.get(name).cloned().unwrap_or_else(|| variant::built_in(name, &CONDITIONS))
}

/// The rules. That is the slowest step, so the last few are kept.
pub fn compile(variant: &Variant, setup: &Setup) -> Result<Engine, Fault> {
    static KEPT: Mutex<VecDeque<(Variant, Setup, Engine)>> = Mutex::new(VecDeque::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.retain(|(.., engine)| engine.caveat() == Ok(None));
    let found = kept.iter().position(|it| (&it.1, &it.0) == (setup, variant)).and_then(|at| kept.remove(at));
    let engine =
        found.map_or_else(|| Engine::for_game(variant, setup, Shortcuts::default()), |it| Ok(it.2))?;
    kept.push_front((variant.clone(), setup.clone(), engine.clone()));
    kept.truncate(32);
    Ok(engine)
}

/// Plays a few moves. Each of them, and each position, must read back as it was written.
pub fn play(variant: &Variant, start: &Setup) {
    let Ok(engine) = compile(variant, start) else { return };
    let (mut setup, mut choice) = (start.clone(), start.units.len());
    for _ in 0..PLIES {
        let text = fen::write(&setup, engine.variant());
        if engine.variant().conditions.is_empty() {
            let again = fen::read(&text, &mut engine.variant().clone());
            assert_eq!(again.map(|again| fen::write(&again, engine.variant())), Ok(text));
        }
        let moves = engine.moves(&setup);
        choice = choice * 31 + moves.len() / 2;
        let Some(played) = moves.get(choice % moves.len().max(1)) else { return };
        let san = game::san(&*engine, &setup, played);
        let again = game::read_move(&san, &*engine, &setup).map(|(again, _)| engine.after(&setup, &again));
        setup = engine.after(&setup, played);
        assert_eq!(again.as_ref(), Ok(&setup), "{san}");
    }
}

/// A GUI's lines, each followed by `stop`. Left out are those that would open a file, ask for much
/// memory, or start a search that nothing can stop.
pub fn script<'a>(text: &'a str, stop: &'a str) -> impl Iterator<Item = String> + 'a {
    let is_tame = |line: &&str| {
        let line = line.to_lowercase();
        let is_large = line.matches(|sign: char| sign.is_ascii_digit()).count() > 2;
        !(line.contains("path")
            || line == "hint"
            || is_large && (line.contains("hash") || line.contains("memory")))
    };
    text.lines().map(str::trim).filter(is_tame).flat_map(move |line| [line.into(), stop.into()])
}
