use crate::prelude::*;

/// A short list of numbers of `BITS` bits that every position remembers. None of them is zero.
#[derive(Clone, Copy)]
pub struct SlotList<const SLOTS: usize, const BITS: usize>([Slot; SLOTS]);

impl<const SLOTS: usize, const BITS: usize> SlotList<SLOTS, BITS> {
    const PER_SLOT: usize = 64 / BITS;

    pub fn claim<I: Instance>(hooks: &mut Hooks<I>) -> Self {
        Self([(); SLOTS].map(|()| hooks.claim()))
    }

    pub fn read<I: Instance>(
        self,
        position: &Position<I>,
    ) -> impl Iterator<Item = u64> + Clone + use<SLOTS, BITS, I> {
        let words = self.0.map(|slot| position.recall(slot));
        let number = move |index: usize| {
            words[index / Self::PER_SLOT] >> (index % Self::PER_SLOT * BITS) & ((1 << BITS) - 1)
        };
        (0..SLOTS * Self::PER_SLOT).map(number).take_while(|&number| number != 0)
    }

    /// `limit` says what it means that there is no room.
    pub fn write<I: Instance>(
        self,
        play: &mut Play<I>,
        numbers: impl Iterator<Item = u64>,
        limit: &'static str,
    ) {
        let mut words = [0; SLOTS];
        for (index, number) in numbers.enumerate() {
            match words.get_mut(index / Self::PER_SLOT) {
                Some(word) => *word |= number << (index % Self::PER_SLOT * BITS),
                None => {
                    play.rules.exceed(limit);
                    play.forbid(limit);
                }
            }
        }
        self.0.into_iter().zip(words).for_each(|(slot, word)| play.remember(slot, word));
    }
}

/// A short list of units that are off the board. Each takes one number, and three more if its
/// attributes differ from those of the one before.
#[derive(Clone, Copy)]
pub struct UnitList<const SLOTS: usize>(SlotList<SLOTS, 16>);

/// Sets a number that holds eleven bits of attributes apart from a unit's.
const MARKS: u64 = 1 << Capture::BARE_BITS;
const SHIFTS: [u32; 3] = [22, 11, 0];

impl<const SLOTS: usize> UnitList<SLOTS> {
    /// The one list that has this name.
    pub fn share<I: Instance>(hooks: &mut Hooks<I>, name: &'static str) -> Self {
        Self(SlotList(std::array::from_fn(|number| hooks.share(name, number))))
    }

    pub fn read<I: Instance>(self, position: &Position<I>) -> impl Iterator<Item = Capture> + use<SLOTS, I> {
        let mut marks = 0_u32;
        self.0.read(position).filter_map(move |number| {
            if number & MARKS == 0 {
                return Capture::unpack(number | u64::from(marks) << Capture::BARE_BITS);
            }
            marks = marks << 11 | (number ^ MARKS) as u32;
            None
        })
    }

    /// `limit` says what it means that there is no room.
    pub fn write<I: Instance>(self, play: &mut Play<I>, units: &[Capture], limit: &'static str) {
        let mut last = 0;
        let numbers = units.iter().flat_map(|unit| {
            let (bare, marks) = (unit.pack() % MARKS, unit.pack() / MARKS);
            let news = if std::mem::replace(&mut last, marks) == marks { &[][..] } else { &SHIFTS };
            news.iter().map(move |shift| MARKS | (marks >> shift & 0x7ff)).chain([bare])
        });
        self.0.write(play, numbers, limit);
    }
}
