//! A rebirth in the course of a move: whether there is one, in which form, and where.

use mab_board::Step;

use super::assassin::Assassins;
use super::cage;
use super::homes::Homes;
use super::scheme::{Form, IfOccupied, Party, Place, Scheme, When};
use super::underworld::Underworld;
use crate::prelude::*;
use crate::sequences;

/// A scheme, with its tables for one variant.
pub struct Rebirth {
    pub scheme: Scheme,
    homes: Homes,
    promoted: Option<Homes>,
    /// What each kind is reborn as, unless it is cloned.
    forms: Vec<Kind>,
    underworld: Option<Underworld>,
}

/// A unit that is to be reborn.
#[derive(Clone, Copy)]
pub struct Case {
    /// In its new form, with the square that it is reborn from.
    pub reborn: Capture,
    /// The unit whose rebirth square it takes.
    model: Unit,
}

/// What becomes of such a unit.
pub enum Fate {
    Reborn(Square),
    /// Its square is not free.
    Lost,
    /// The player wants no rebirth, or the move is illegal.
    Left,
}

impl Rebirth {
    /// Also gives `hooks` what any condition with this scheme needs.
    pub fn new<I: Instance>(scheme: &Scheme, hooks: &mut Hooks<I>) -> Self {
        let mut rebirth = Self::compile(scheme, &hooks.variant);
        if scheme.place == Place::Diagram {
            hooks.track_origins();
        }
        if scheme.minds_promotion {
            hooks.promotions.push(Box::new(MarkPromoted));
        }
        match scheme.if_occupied {
            IfOccupied::Assassinates => {
                let homes: I::Set = rebirth.homes.all();
                let squares = if homes.is_empty() || scheme.minds_promotion { I::Set::ALL } else { homes };
                hooks
                    .checks
                    .push(Box::new(Assassins { squares, by_any_move: scheme.when == When::NextMove }));
            }
            IfOccupied::GoesBeneath | IfOccupied::GoesOnTop => {
                rebirth.underworld = Some(Underworld::new(hooks))
            }
            IfOccupied::Vanishes | IfOccupied::Illegal => {}
        }
        rebirth
    }

    fn compile(scheme: &Scheme, variant: &Variant) -> Self {
        let forms = match &scheme.form {
            Form::Same | Form::Clone => variant.kinds().collect(),
            Form::Chameleon(own) => sequences::chameleon(variant, own),
            &Form::Einstein { rises } => sequences::einstein(variant, rises),
        };
        Self {
            scheme: scheme.clone(),
            homes: Homes::new(variant, scheme),
            promoted: scheme.minds_promotion.then(|| Homes::promoted(variant, scheme.is_mirrored)),
            forms,
            underworld: None,
        }
    }

    /// Nothing if the scheme does not apply to `own`. `other` is the other party to the capture, and
    /// `clone` the kind that it hands on.
    #[inline(always)]
    pub fn case(&self, own: Capture, other: Unit, clone: Option<Kind>) -> Option<Case> {
        let (scheme, mut reborn) = (&self.scheme, own);
        if scheme.form != Form::Same {
            let cloned = clone.filter(|_| scheme.form == Form::Clone);
            reborn.unit.kind = cloned.unwrap_or(self.forms[own.unit.kind.index()]);
            if own.royal && reborn.unit.kind != own.unit.kind {
                reborn.unit.attributes |= Attributes::ROYAL;
            }
        }
        let model = if scheme.is_couscous { other } else { reborn.unit };
        self.applies_to(model.kind, own.royal).then_some(Case { reborn, model })
    }

    /// The [`case`](Self::case) of a victim, with the unit that is moving as the other party.
    #[inline(always)]
    pub fn case_of_victim<I: Instance>(&self, play: &Play<I>, taken: Capture) -> Option<Case> {
        let (mut other, mut clone) = (play.leg().unit, None);
        if self.scheme.form == Form::Clone && !play.before().royals().contains(play.first_leg().from) {
            clone = Some(other.kind);
        }
        if let Some(mover) = play.mover().filter(|_| self.scheme.is_couscous) {
            other = play.position().unit_of(play.side(), mover);
        }
        self.case(taken, other, clone)
    }

    #[inline(always)]
    pub fn applies_to(&self, kind: Kind, royal: bool) -> bool {
        (self.scheme.royals || !royal) && (self.scheme.only.is_empty() || self.scheme.only.contains(&kind))
    }

    /// Where `unit` is reborn from `square`, if that depends on no move and no choice.
    #[inline(always)]
    pub fn home(&self, variant: &Variant, unit: Unit, square: Square) -> Option<Square> {
        match &self.promoted {
            Some(homes) if unit.attributes.contains(Attributes::PROMOTED) => {
                homes.of(unit.side, unit.kind, square)
            }
            _ if self.scheme.place == Place::Diagram => self.reflected(variant, unit.attributes.origin()?),
            _ => self.homes.of(unit.side, unit.kind, square),
        }
    }

    fn reflected(&self, variant: &Variant, square: Square) -> Option<Square> {
        self.scheme.reflection.map_or(Some(square), |reflection| reflection.of(&variant.geometry, square))
    }

    /// The rebirth square, where there is no choice.
    #[inline(always)]
    fn square<I: Instance>(&self, play: &Play<I>, Case { reborn, model }: Case) -> Option<Square> {
        let (variant, leg) = (play.rules.variant(), play.leg());
        let is_promoted = self.promoted.is_some() && model.attributes.contains(Attributes::PROMOTED);
        match self.scheme.place {
            Place::MoversOrigin if !is_promoted => self.reflected(variant, leg.from),
            Place::CopyOfMove if !is_promoted => {
                let step @ Step { file, rank, level } = leg.vector(&variant.geometry);
                let step = if self.scheme.is_mirrored {
                    Step { file: -file, rank: -rank, level: -level }
                } else {
                    step
                };
                self.reflected(variant, variant.geometry.step(reborn.square, step)?)
            }
            _ => self.home(variant, model, reborn.square),
        }
    }

    /// The rebirth squares, free or not.
    pub fn squares<I: Instance>(&self, play: &Play<I>, case: Case) -> I::Set {
        match self.scheme.place {
            Place::Anywhere | Place::Cage => I::Set::ALL,
            Place::OwnMove => self.own_moves(play, case),
            _ => self.square(play, case).into_iter().collect(),
        }
    }

    fn own_moves<I: Instance>(&self, play: &Play<I>, Case { reborn, model }: Case) -> I::Set {
        let side = if self.scheme.party == Party::Victim { reborn.unit.side } else { !reborn.unit.side };
        let position =
            play.position().with(reborn.square, Unit { side, ..model }, reborn.royal).for_side(side);
        let sight = play.rules.sight(&position);
        // Powers and limits may ask for further trials. That regress ends only where kings run out.
        let takes_king =
            self.scheme.party == Party::Capturer && play.leg().capture.is_some_and(|taken| taken.royal);
        if play.is_trial() && !takes_king {
            let gait = Gait::new(side, model.kind, reborn.square);
            return sight.walk(&gait, Purpose::Move)
                | (sight.walk(&gait, Purpose::Capture) & position.side(!side));
        }
        // A locust ends beyond its victim.
        sight.gaits(side, reborn.square).iter().fold(I::Set::EMPTY, |all, gait| {
            let victims = sight.reach(gait, Purpose::Capture, position.side(!side), Level::Move).into_iter();
            let steps = sight.reach(gait, Purpose::Move, I::Set::ALL, Level::Move);
            victims.fold(all | steps, |all, victim| all | sight.landings(gait, victim, Level::Move))
        })
    }

    /// Settles the square, by the player's choice if he has one. `leaving` holds the unit, if it
    /// is still on the board.
    #[inline(always)]
    pub fn fate<I: Instance>(&self, play: &mut Play<I>, case: Case, leaving: I::Set) -> Fate {
        let Scheme { place, if_occupied, party, must_leave, .. } = self.scheme;
        let mut open = play.vacant() | leaving;
        if !matches!(if_occupied, IfOccupied::Vanishes | IfOccupied::Illegal) {
            open |= play.position().occupied();
        }
        let barred = if must_leave { leaving } else { I::Set::EMPTY };
        if matches!(place, Place::OwnMove | Place::Anywhere | Place::Cage) {
            return self.choose(play, case, leaving, open - barred).map_or(Fate::Left, Fate::Reborn);
        }
        let may_vanish = match party {
            Party::Victim => if_occupied != IfOccupied::Illegal,
            Party::Capturer => if_occupied == IfOccupied::Vanishes,
        };
        match self.square(play, case).filter(|&square| open.contains(square)) {
            Some(square) if !barred.contains(square) => Fate::Reborn(square),
            None if may_vanish => Fate::Lost,
            _ => {
                play.forbid(self.no_square());
                Fate::Left
            }
        }
    }

    pub fn no_square(&self) -> &'static str {
        match self.scheme.party {
            Party::Victim => "the victim's rebirth square is not free",
            Party::Capturer => "the capturer's rebirth square is not free",
        }
    }

    #[inline(never)]
    fn choose<I: Instance>(
        &self,
        play: &mut Play<I>,
        case: Case,
        leaving: I::Set,
        open: I::Set,
    ) -> Option<Square> {
        let is_strict = self.scheme.if_occupied == IfOccupied::Illegal;
        match self.scheme.place {
            Place::Cage => cage::choose(play, case.reborn, leaving, open, is_strict),
            Place::Anywhere if !is_strict => play.offer_square(open),
            _ => play.choose_square(self.squares(play, case) & open, self.no_square()),
        }
    }

    /// Brings the unit of `case` to `square`: a capturer from where it `stands`, and a victim from
    /// off the board.
    #[inline(always)]
    pub fn bring<I: Instance>(&self, play: &mut Play<I>, case: Case, stands: Option<Square>, square: Square) {
        match play.position().occupied().contains(square) && stands != Some(square) {
            true => self.displace(play, case, stands, square),
            false => self.land(play, case, stands, square),
        }
    }

    #[inline(never)]
    fn displace<I: Instance>(&self, play: &mut Play<I>, case: Case, stands: Option<Square>, square: Square) {
        match (self.underworld, play.position().unit(square)) {
            (Some(underworld), _) if self.scheme.if_occupied == IfOccupied::GoesBeneath => {
                let buried = play.beneath(square, |play| self.land(play, case, stands, square));
                play.note(|| ("->v".into(), "leaves it beneath the unit that stands there".into()));
                return buried.into_iter().for_each(|unit| underworld.put_at_bottom(play, square, unit));
            }
            (Some(underworld), Some(covered)) => underworld.put_on_top(play, square, covered),
            _ if play.position().royal(play.side()).contains(square) => {
                return play.forbid("the reborn unit would remove the mover's own king");
            }
            _ => {}
        }
        play.oust(square);
        self.land(play, case, stands, square);
    }

    fn land<I: Instance>(
        &self,
        play: &mut Play<I>,
        Case { reborn, .. }: Case,
        stands: Option<Square>,
        square: Square,
    ) {
        let Unit { side, kind, attributes } = reborn.unit;
        match stands {
            Some(from) => {
                play.resettle(from, square);
                if self.scheme.form != Form::Same {
                    play.change(square, Change::Passage, |unit| Unit { kind, attributes, ..unit });
                }
            }
            None => play.revive(reborn, square),
        }
        play.promote(square, side);
        if self.scheme.turns_coat && !reborn.royal {
            play.defect(square);
        }
        if self.scheme.place == Place::Cage {
            cage::hold_promoted(play, reborn.unit, square);
        }
    }
}

struct MarkPromoted;

impl<I: Instance> Promotion<I> for MarkPromoted {
    fn afterwards(&self, play: &mut Play<I>, square: Square) {
        play.set_attribute(square, Attributes::PROMOTED, true);
    }
}
