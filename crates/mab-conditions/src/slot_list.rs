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
