//! What a problem asks, and what is found in it.

mod amendment;
mod finding;
mod formula;
mod goal;
mod plan;
mod stipulation;
mod target;

pub use finding::{Completion, Finding, Line, Mark, Phase, Role, Summary, TreeMove};
pub use formula::{Formula, Play};
pub use goal::Goal;
pub use plan::{Aim, Branch, Plan, Reply, Stance, Turn};
pub use stipulation::{NonTrivial, Options, Sides, Stipulation};
pub use target::{Content, Right, Target};
