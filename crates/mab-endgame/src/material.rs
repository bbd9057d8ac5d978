use mab_model::{Fault, Kind, Setup, Side, Square, Unit, Variant};

/// The most units in a table.
pub(crate) const MAX_UNITS: usize = 7;

/// The units of a table: White's, then Black's, each with the royal ones first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Material(pub(crate) Vec<Unit>);

/// Sorts units into their order in a material. Never zero.
#[inline(always)]
pub(crate) fn rank(unit: Unit, variant: &Variant) -> u8 {
    (unit.side as u8) << 6
        | u8::from(!variant.piece(unit.kind).royal) << 5
        | (Kind::LIMIT as u8 - unit.kind.0)
}

impl Material {
    pub(crate) fn new(mut units: Vec<Unit>, variant: &Variant) -> Self {
        units.sort_by_key(|&unit| rank(unit, variant));
        Self(units)
    }

    fn checked(units: Vec<Unit>, variant: &Variant) -> Result<Self, Fault> {
        match units.len() {
            0 => Err(Fault::invalid("there is no unit").help("write the material as in KRvK")),
            1..=MAX_UNITS if units.len() <= variant.geometry.cells() => Ok(Self::new(units, variant)),
            men => Err(Fault::unsupported(format!("a table of {men} men: the most is {MAX_UNITS}"))),
        }
    }

    /// Reads White's letters, `v`, and Black's letters: `KRvK`.
    ///
    /// # Errors
    ///
    /// If the text has another form, or a letter that the variant lacks.
    pub fn parse(text: &str, variant: &Variant) -> Result<Self, Fault> {
        // A capital V parts the sides only where it cannot be a piece.
        let parts = |sign: char| sign == 'v' || (sign == 'V' && variant.kind_of('V').is_none());
        let [(middle, _)] = text.match_indices(parts).collect::<Vec<_>>()[..] else {
            let fault = Fault::invalid("the material needs one v between the sides").at(0..text.len());
            return Err(fault.help("write White's letters, v, and Black's letters, as in KRvK"));
        };
        let units = text.char_indices().filter(|&(index, _)| index != middle).map(|(index, letter)| {
            let kind = variant.kind_of(letter).ok_or_else(|| {
                let letters: String = variant.pieces.iter().map(|piece| piece.letter).collect();
                Fault::invalid(format!("{} has no piece {letter}", variant.name))
                    .at(index..index + letter.len_utf8())
                    .help(format!("its letters are {letters}"))
            })?;
            Ok(Unit::new(if index < middle { Side::White } else { Side::Black }, kind))
        });
        Self::checked(units.collect::<Result<_, Fault>>()?, variant)
    }

    /// The units of `setup`.
    ///
    /// # Errors
    ///
    /// If there are none, or too many for a table.
    pub fn of(setup: &Setup, variant: &Variant) -> Result<Self, Fault> {
        Self::checked(setup.units.values().copied().collect(), variant)
    }

    /// `KRvK`.
    pub fn name(&self, variant: &Variant) -> String {
        let letters = |side| -> String {
            self.0
                .iter()
                .filter(|unit| unit.side == side)
                .map(|unit| variant.piece(unit.kind).letter)
                .collect()
        };
        format!("{}v{}", letters(Side::White), letters(Side::Black))
    }

    /// The units on `squares`, in order, with `turn` to move.
    pub fn setup(&self, squares: impl IntoIterator<Item = Square>, turn: Side) -> Setup {
        Setup { units: squares.into_iter().zip(self.0.iter().copied()).collect(), turn, ..Setup::default() }
    }

    /// The ranks of the units, packed.
    pub(crate) fn signature(&self, variant: &Variant) -> u64 {
        self.0.iter().fold(0, |packed, &unit| packed << 8 | u64::from(rank(unit, variant)))
    }

    /// In how many orders the like units can stand on the same squares.
    pub(crate) fn orders(&self) -> u64 {
        self.0.chunk_by(PartialEq::eq).map(|like| (1..=like.len() as u64).product::<u64>()).product()
    }
}
