//! Finds, builds and keeps tables.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use mab_model::{Control, Ending, Fault, Passing, Setup, Share, Variant, Verdict};

use crate::analysis::Job;
use crate::file::{self, Flaw};
use crate::fingerprint::{Fingerprint, fingerprint};
use crate::plan::Planner;
use crate::table::Table;
use crate::{Analysis, Census, Material};

/// Where tables are kept between runs.
pub trait Shelf: Sync {
    /// The file called `name`, if there is one.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Stores a file whole, or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Hears that a file will not be used, and what is wrong with it. It is then built again.
    fn reject(&self, name: &str, flaw: &str);
}

/// Why a library could not finish.
#[derive(Debug)]
pub enum Halt {
    /// It was asked to stop. The tables that it finished are on the shelf.
    Stopped,
    /// The request cannot be met.
    Refused(Fault),
    /// The file with this name could not be read or written.
    Storage(String, io::Error),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Refused(fault)
    }
}

impl Halt {
    pub(crate) fn out_of_memory() -> Self {
        Fault::unsupported("the table does not fit: the system has no more memory to give").into()
    }
}

/// The tables of one set of rules. Only those in use are held in memory.
pub struct Library<'a> {
    pub(crate) rules: &'a dyn Analysis,
    shelf: &'a dyn Shelf,
    control: &'a Control,
    planner: Planner<'a>,
    held: HashMap<Material, Arc<Table>>,
    /// Whether each material's file is sound, as far as was asked.
    shelved: HashMap<Material, bool>,
    fingerprints: HashMap<Material, Fingerprint>,
}

impl<'a> Library<'a> {
    /// A library for `rules`, which must be compiled for the largest material to be asked about.
    ///
    /// # Errors
    ///
    /// If the rules have something that tables cannot follow.
    pub fn new(rules: &'a dyn Analysis, shelf: &'a dyn Shelf, control: &'a Control) -> Result<Self, Fault> {
        let variant = rules.variant();
        let Ending { mate, stalemate_counts_units, kingless_loses, draw_odds, .. } = variant.ending;
        if (mate, stalemate_counts_units, kingless_loses, draw_odds, variant.pawns.passing)
            != (Verdict::Loss, false, true, None, Passing::Always)
        {
            return Err(Fault::unsupported(
                "Mab has no endgame tables under this variant's ending or en passant rule",
            )
            .help(
                "leave mate, stalemate-counts-units, kingless-loses, draw-odds and en-passant as in chess",
            ));
        }
        let footprint = rules.footprint().ok_or_else(|| {
            let names: Vec<_> = variant.conditions.iter().map(ToString::to_string).collect();
            let rules = match names.is_empty() {
                true => "for locusts, for pieces that borrow a walk, or for units with attributes".into(),
                false => format!("for these units under {}", names.join(", ")),
            };
            Fault::unsupported(format!("Mab has no endgame tables {rules}"))
                .help("tables need plain units, and no condition that adds, carries or restricts them")
        })?;
        // En passant changes which moves leave a royal pawn in check, and pawns that promote to
        // pawns could change the material in a circle.
        let promotes_to_pawn = |kind| variant.pawns.promotions.contains(&kind);
        if let Some(kind) = variant
            .kinds()
            .find(|&kind| variant.piece(kind).pawn && (variant.piece(kind).royal || promotes_to_pawn(kind)))
        {
            let name = &variant.piece(kind).name;
            return Err(Fault::unsupported(format!(
                "Mab has no endgame tables with a pawn that is royal or can be promoted to: {name}"
            )));
        }
        let (held, shelved, fingerprints) = Default::default();
        Ok(Self {
            rules,
            shelf,
            control,
            planner: Planner::new(variant, footprint),
            held,
            shelved,
            fingerprints,
        })
    }

    pub(crate) fn variant(&self) -> &'a Variant {
        self.planner.variant
    }

    /// The bytes that the table of `material` takes once it is built. This is quick at any size.
    pub fn size(&mut self, material: &Material) -> usize {
        self.planner.layout(material).entries()
    }

    /// How many tables have to be built for `material`, and about the most bytes needed at once.
    pub fn needs(&mut self, material: &Material) -> Result<(usize, usize), Halt> {
        let mut missing = Vec::new();
        let own = self.neighbourhood(std::slice::from_ref(material));
        own.iter().try_for_each(|one| self.find_missing(one, &mut missing))?;
        let mut most = own.iter().fold(0, |sum: usize, one| sum.saturating_add(self.size(one)));
        for circle in &missing {
            let kept = self
                .neighbourhood(circle)
                .iter()
                .fold(0, |sum: usize, one| sum.saturating_add(self.size(one)));
            // Two bytes an entry while it is built; alone, it then takes the place of its own share.
            let work = circle.iter().map(|one| self.size(one)).max().unwrap_or(0);
            most = most.max(kept.saturating_add(work.saturating_mul(if circle.len() > 1 { 2 } else { 1 })));
        }
        Ok((missing.iter().map(Vec::len).sum(), most))
    }

    /// The table of `material` as a whole.
    pub fn census(&mut self, material: &Material) -> Result<Census, Halt> {
        Ok(self.rules.census(self.table(material)?.as_ref()))
    }

    /// Checks each position of `material`, and of all that follows from it, against its
    /// successors. Returns the number of tables.
    pub fn verify(&mut self, material: &Material) -> Result<usize, Halt> {
        let mut all = vec![material.clone()];
        loop {
            let wider = self.neighbourhood(&all);
            if std::mem::replace(&mut all, wider).len() == all.len() {
                break;
            }
        }
        for (material, share) in all.iter().zip(self.shares(all.iter())) {
            let tables = self.hold_only(&self.neighbourhood(std::slice::from_ref(material)))?;
            let tables: Vec<&Table> = tables.iter().map(Arc::as_ref).collect();
            let job = Job { layout: &tables[0].layout, tables: &tables, control: self.control, share };
            if let Some(setup) = self.rules.find_error(job, tables[0])? {
                return Err(self.wrong(material, &setup).into());
            }
        }
        Ok(all.len())
    }

    /// Says that the entry for `setup` in the table of `material` cannot be right.
    pub(crate) fn wrong(&mut self, material: &Material, setup: &Setup) -> Fault {
        let variant = self.variant();
        let units = setup.units.iter().map(|(&square, unit)| {
            format!("{} {}{}", unit.side, variant.piece(unit.kind).letter, variant.geometry.name(square))
        });
        let (name, units) = (material.name(variant), units.collect::<Vec<_>>().join(", "));
        Fault::invalid(format!("the table {name} is wrong for {units} with {} to move", setup.turn))
            .help(format!("delete {}, and report this if it happens again", self.file_name(material)))
    }

    /// The part of the progress bar for each of `materials`.
    fn shares<'m>(&mut self, materials: impl Iterator<Item = &'m Material>) -> Vec<Share> {
        let sizes: Vec<f64> = materials.map(|material| self.size(material) as f64).collect();
        let (total, mut done) = (sizes.iter().sum::<f64>(), 0.0);
        let share = |size| {
            done += size;
            Share::WHOLE.between((done - size) / total, done / total)
        };
        sizes.into_iter().map(share).collect()
    }

    /// The table of `material`: held, from the shelf, or built with all that it needs.
    pub(crate) fn table(&mut self, material: &Material) -> Result<Arc<Table>, Halt> {
        if !self.held.contains_key(material) && !self.load(material)? {
            let mut missing = Vec::new();
            self.find_missing(material, &mut missing)?;
            let shares = self.shares(missing.iter().map(|circle| &circle[0]));
            missing.iter().zip(shares).try_for_each(|(circle, share)| self.build(circle, share))?;
        }
        Ok(Arc::clone(&self.held[material]))
    }

    /// The table of `material`, if it can be read from the shelf.
    pub(crate) fn shelved(mut self, material: &Material) -> Option<Arc<Table>> {
        self.load(material).ok()?;
        self.held.remove(material)
    }

    /// Appends the circles that have to be built for `material`, each after those that it needs.
    fn find_missing(&mut self, material: &Material, missing: &mut Vec<Vec<Material>>) -> Result<(), Halt> {
        if missing.iter().any(|circle| circle.contains(material)) || self.is_shelved(material)? {
            return Ok(());
        }
        let circle = self.planner.circle(material);
        for other in &self.neighbourhood(&circle)[circle.len()..] {
            self.find_missing(other, missing)?;
        }
        missing.push(circle);
        Ok(())
    }

    /// `circle`, then the other materials that one move from it can lead to.
    fn neighbourhood(&self, circle: &[Material]) -> Vec<Material> {
        let mut all = circle.to_vec();
        for other in circle.iter().flat_map(|material| self.planner.successors(material)) {
            if !all.contains(&other) {
                all.push(other);
            }
        }
        all
    }

    /// Lets go of the tables that no move from `material` leads to.
    pub(crate) fn release(&mut self, material: &Material) {
        let needed = self.neighbourhood(std::slice::from_ref(material));
        self.held.retain(|material, _| needed.contains(material));
    }

    fn hold_only(&mut self, materials: &[Material]) -> Result<Vec<Arc<Table>>, Halt> {
        self.held.retain(|material, _| materials.contains(material));
        materials.iter().map(|material| self.table(material)).collect()
    }

    /// Builds tables that lead into one another. They start as draws and are built in turn until
    /// none changes: each round proves more wins or quicker ones, so the last is exact.
    fn build(&mut self, circle: &[Material], share: Share) -> Result<(), Halt> {
        let outside = self.hold_only(&self.neighbourhood(circle)[circle.len()..])?;
        let layouts: Vec<_> = circle.iter().map(|material| self.planner.layout(material)).collect();
        let guess = |layout| (circle.len() > 1).then(|| Table::drawn(Arc::clone(layout)));
        let mut inside: Vec<Option<Table>> = layouts.iter().map(guess).collect();
        let mut settled = 0;
        for turn in (0..circle.len()).cycle() {
            let tables: Vec<&Table> =
                outside.iter().map(Arc::as_ref).chain(inside.iter().flatten()).collect();
            let table = self.rules.build(Job {
                layout: &layouts[turn],
                tables: &tables,
                control: self.control,
                share,
            })?;
            let is_same = inside[turn].as_ref().is_some_and(|old| old.blocks == table.blocks);
            settled = if is_same { settled + 1 } else { 1 };
            inside[turn] = Some(table);
            if settled == circle.len() {
                break;
            }
        }
        for (material, table) in circle.iter().zip(inside.into_iter().flatten()) {
            let (name, bytes) = (self.file_name(material), file::write(&table, &self.fingerprint(material)));
            self.shelf.write(&name, &bytes).map_err(|error| Halt::Storage(name, error))?;
            self.shelved.insert(material.clone(), true);
            self.held.insert(material.clone(), Arc::new(table));
        }
        Ok(())
    }

    fn is_shelved(&mut self, material: &Material) -> Result<bool, Halt> {
        match self.shelved.get(material) {
            Some(&known) => Ok(known),
            None => Ok(self
                .fetch(material, |bytes, fingerprint| file::open(bytes, fingerprint).map(drop))?
                .is_some()),
        }
    }

    fn load(&mut self, material: &Material) -> Result<bool, Halt> {
        let layout = self.planner.layout(material);
        let table = self.fetch(material, |bytes, fingerprint| file::read(bytes, fingerprint, &layout))?;
        Ok(table.map(|table| self.held.insert(material.clone(), Arc::new(table))).is_some())
    }

    /// What `read` makes of the material's file, if there is one and it is sound.
    fn fetch<T>(
        &mut self,
        material: &Material,
        read: impl Fn(&[u8], &Fingerprint) -> Result<T, Flaw>,
    ) -> Result<Option<T>, Halt> {
        if self.shelved.get(material) == Some(&false) {
            return Ok(None);
        }
        let name = self.file_name(material);
        let bytes = self.shelf.read(&name).map_err(|error| Halt::Storage(name.clone(), error))?;
        let found = match bytes.map(|bytes| read(&bytes, &self.fingerprint(material))) {
            Some(Err(Flaw::Newer(version))) => {
                let fault =
                    Fault::unsupported(format!("{name} has format {version}, which a later Mab wrote"));
                return Err(fault.help("upgrade Mab, or keep this one's tables in another folder").into());
            }
            Some(Err(flaw)) => {
                self.shelf
                    .reject(&name, if flaw == Flaw::Damaged { "is damaged" } else { "is for other rules" });
                None
            }
            found => found.and_then(Result::ok),
        };
        self.shelved.insert(material.clone(), found.is_some());
        Ok(found)
    }

    fn fingerprint(&mut self, material: &Material) -> Fingerprint {
        let (planner, variant) = (&mut self.planner, self.rules.variant());
        *self
            .fingerprints
            .entry(material.clone())
            .or_insert_with(|| fingerprint(variant, &planner.layout(material), &planner.cast(material)))
    }

    fn file_name(&mut self, material: &Material) -> String {
        let digits: String =
            self.fingerprint(material)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{}-{digits}.mabt", material.name(self.variant()))
    }
}
