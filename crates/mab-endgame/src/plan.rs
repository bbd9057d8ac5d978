//! Which tables a material needs, and in what order they can be built.

use std::collections::HashMap;
use std::sync::Arc;

use mab_model::{Side, Unit, Variant};
use mab_rules::Footprint;

use crate::Material;
use crate::layout::Layout;
use crate::symmetry::{self, Map};

pub(crate) struct Planner<'a> {
    pub variant: &'a Variant,
    footprint: &'a Footprint,
    groups: HashMap<Vec<Unit>, Vec<Map>>,
    layouts: HashMap<Material, Arc<Layout>>,
}

impl<'a> Planner<'a> {
    pub fn new(variant: &'a Variant, footprint: &'a Footprint) -> Self {
        Self { variant, footprint, groups: HashMap::new(), layouts: HashMap::new() }
    }

    /// Every sort of unit that can appear in play from `material`.
    pub fn cast(&self, material: &Material) -> Vec<Unit> {
        let mut cast = material.0.clone();
        let mut next = 0;
        while let Some(&unit) = cast.get(next) {
            let promotions =
                self.variant.pawns.promotions.iter().filter(|_| self.variant.piece(unit.kind).pawn);
            let converted = self.can_convert(unit).then_some(Unit { side: !unit.side, ..unit });
            for other in promotions.map(|&kind| Unit { kind, ..unit }).chain(converted) {
                if !cast.contains(&other) {
                    cast.push(other);
                }
            }
            next += 1;
        }
        let mut cast = Material::new(cast, self.variant).0;
        cast.dedup();
        cast
    }

    pub fn layout(&mut self, material: &Material) -> Arc<Layout> {
        if !self.layouts.contains_key(material) {
            let group = self.groups.entry(self.cast(material));
            let group = group
                .or_insert_with_key(|cast| symmetry::group(self.variant, cast, &self.footprint.landmarks));
            self.layouts.insert(material.clone(), Arc::new(Layout::new(material.clone(), group)));
        }
        Arc::clone(&self.layouts[material])
    }

    /// Whether `unit` can be taken: a king can only where a condition may take his royalty away.
    fn can_capture(&self, unit: Unit) -> bool {
        !self.variant.piece(unit.kind).royal || self.footprint.dethrones
    }

    fn can_convert(&self, unit: Unit) -> bool {
        self.footprint.converts[unit.side] && (self.can_capture(unit) || self.footprint.converts_royals)
    }

    /// The other materials that one move can lead to: it may promote, capture and convert.
    pub fn successors(&self, material: &Material) -> Vec<Material> {
        let mut found = Vec::new();
        for mover in Side::BOTH.into_iter().filter(|&side| material.0.iter().any(|unit| unit.side == side)) {
            let mut outcomes = vec![material.0.clone()];
            for (slot, unit) in material.0.iter().enumerate() {
                for &kind in self
                    .variant
                    .pawns
                    .promotions
                    .iter()
                    .filter(|_| unit.side == mover && self.variant.piece(unit.kind).pawn)
                {
                    let mut promoted = material.0.clone();
                    promoted[slot].kind = kind;
                    outcomes.push(promoted);
                }
            }
            let enemies = || material.0.iter().copied().enumerate().filter(|(_, unit)| unit.side != mover);
            for (slot, _) in enemies().filter(|&(_, unit)| self.can_convert(unit)) {
                for mut converted in outcomes.clone() {
                    converted[slot].side = mover;
                    outcomes.push(converted);
                }
            }
            for outcome in outcomes.clone() {
                for (slot, _) in
                    enemies().filter(|&(slot, unit)| outcome[slot] == unit && self.can_capture(unit))
                {
                    outcomes.push([&outcome[..slot], &outcome[slot + 1..]].concat());
                }
            }
            for outcome in outcomes.into_iter().map(|units| Material::new(units, self.variant)) {
                if outcome != *material && !found.contains(&outcome) {
                    found.push(outcome);
                }
            }
        }
        found
    }

    /// `material` and the materials that can both follow from it and lead back to it. There are
    /// others only where both sides convert.
    pub fn circle(&self, material: &Material) -> Vec<Material> {
        let kinds = |material: &Material| {
            let mut kinds: Vec<_> = material.0.iter().map(|unit| unit.kind).collect();
            kinds.sort_unstable();
            kinds
        };
        let same_men = |start: &Material| {
            let mut found = vec![start.clone()];
            let mut next = 0;
            while let Some(current) = found.get(next) {
                let fresh = self
                    .successors(current)
                    .into_iter()
                    .filter(|other| kinds(other) == kinds(start) && !found.contains(other));
                let fresh: Vec<_> = fresh.collect();
                found.extend(fresh);
                next += 1;
            }
            found
        };
        same_men(material).into_iter().filter(|other| same_men(other).contains(material)).collect()
    }
}
