mod folder;
mod report;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::HumanBytes;
use mab_endgame::{Halt, Library, Material};
use mab_engine::{Engine, Shortcuts};
use mab_model::{Fault, Setup, Side, Variant};

use crate::failure::{Failure, Status};
use crate::game::GameArgs;
use crate::output::Output;
use crate::source::Source;
use crate::watch::{self, Watch};
use crate::{Outcome, args};
use folder::Folder;

#[derive(Args)]
pub struct Endgame {
    /// White's letters, v, and Black's letters, such as KRvK. With --fen, leave it out
    #[arg(required_unless_present = "fen")]
    material: Option<String>,
    #[command(flatten)]
    pub game: GameArgs,
    /// Where tables are kept [default: mab/endgames in your cache folder]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Check every position of every table involved against its successors
    #[arg(long)]
    verify: bool,
    /// Refuse tables that need more memory than this [default: what is free]
    #[arg(long, value_name = "SIZE", value_parser = args::bytes)]
    memory: Option<usize>,
    /// Stop after this many seconds. Finished tables are kept
    #[arg(long, value_name = "S", value_parser = args::seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
}

/// The rules, the material, and the position if one is to be probed.
struct Question {
    engine: Engine,
    material: Material,
    position: Option<Setup>,
}

pub fn run(endgame: &Endgame, threads: Option<NonZeroUsize>, output: &Output) -> Outcome {
    let Question { engine, material, position } = endgame.question(output)?;
    let name = endgame.material.clone().unwrap_or_else(|| material.name(engine.variant()));
    let (folder, pool) = (Folder::new(endgame.dir.clone(), output)?, watch::pool(threads)?);
    let watch = Watch::new(output, endgame.time);
    let answer = watch.run(&name, None, |control| {
        pool.install(|| {
            let mut library = Library::new(engine.analysis(), &folder, control)?;
            position.iter().try_for_each(|setup| library.admit(setup))?;
            endgame.announce(&mut library, &material, &name, output)?;
            let verified = endgame.verify.then(|| library.verify(&material)).transpose()?;
            let report = report::Report { referee: &*engine, name: &name, verified, output };
            match &position {
                Some(setup) => report.probe(&mut library, setup),
                None => report.summary(&mut library, &material),
            }
        })
    });
    match answer {
        Ok(()) => Ok(Status::Done),
        Err(Halt::Refused(fault)) => Err(fault.into()),
        Err(Halt::Stopped) => {
            report::incomplete(&name, output);
            let remark = if folder.has_kept_all() { "; the tables that were finished are kept" } else { "" };
            Ok(watch.cut_short(remark))
        }
        Err(Halt::Storage(file, error)) => Ok(output.cannot_write(&folder.cannot_keep(&file, &error).into())),
    }
}

impl Endgame {
    fn question(&self, output: &Output) -> Result<Question, Failure> {
        let read = |text: &String, variant: &Variant| {
            Material::parse(text, variant).map_err(|fault| Source::new("MATERIAL", text).blame(fault))
        };
        if let (Some(text), None, None) = (&self.material, &self.game.fen, &self.game.after) {
            let (variant, _) = self.game.read()?;
            let material = read(text, &variant)?;
            let anywhere = material.setup(variant.geometry.squares(), Side::White);
            return Ok(Question {
                engine: Engine::new(&variant, &anywhere, Shortcuts::default())?,
                material,
                position: None,
            });
        }
        let (engine, setup) = self.game.start(false, output)?;
        let material = Material::of(&setup, engine.variant())?;
        if let Some(text) = &self.material
            && read(text, engine.variant())? != material
        {
            let fault =
                Fault::invalid(format!("the position has {}, not {text}", material.name(engine.variant())));
            return Err(fault.help("leave the material out").into());
        }
        Ok(Question { engine, material, position: Some(setup) })
    }

    /// Says what has to be built, or refuses it.
    fn announce(
        &self,
        library: &mut Library,
        material: &Material,
        name: &str,
        output: &Output,
    ) -> Result<(), Halt> {
        let limit = self.memory.unwrap_or_else(free_memory);
        let size = |bytes: usize| HumanBytes(bytes as u64);
        let must_fit = |bytes: usize, manner: &str| {
            let fault = Fault::unsupported(format!(
                "{name} needs {manner} {} of memory, and {} is allowed",
                size(bytes),
                size(limit)
            ));
            if bytes > limit {
                Err(fault.help("take fewer men, or allow more with --memory"))
            } else {
                Ok(())
            }
        };
        // A hopeless request is refused before its many smaller tables are even listed.
        must_fit(library.size(material), "over")?;
        let (tables, bytes) = library.needs(material)?;
        must_fit(bytes, "about")?;
        if tables > 0 {
            let count = if tables == 1 { "1 table".into() } else { format!("{tables} tables") };
            output.message(&format!("building {count} for {name}, in about {} of memory", size(bytes)));
        }
        Ok(())
    }
}

fn free_memory() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let bytes =
        system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory).min(system.available_memory());
    // Zero means that the system does not say.
    usize::try_from(bytes).ok().filter(|&bytes| bytes > 0).unwrap_or(usize::MAX)
}
