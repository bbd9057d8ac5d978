use std::sync::Arc;

use mab_model::{Setup, Variant};

use crate::Value;
use crate::layout::{Layout, Place};
use crate::material::{MAX_UNITS, rank};

/// The values of one material.
pub struct Table {
    pub(crate) layout: Arc<Layout>,
    pub(crate) blocks: Vec<Block>,
}

/// Values as numbers in a palette. Nearly every block has few enough for a byte each.
#[derive(PartialEq, Eq)]
pub(crate) struct Block {
    pub palette: Vec<Value>,
    /// The low byte of each number; then, if the palette needs it, the high byte of each.
    pub bytes: Vec<u8>,
}

impl Block {
    pub fn new(values: impl ExactSizeIterator<Item = Value>) -> Self {
        let length = values.len();
        let (mut palette, mut bytes) = (Vec::new(), vec![0; length]);
        let mut numbers = vec![None; 1 << 15];
        for (offset, value) in values.enumerate() {
            let number = *numbers[usize::from(value.0)].get_or_insert_with(|| {
                palette.push(value);
                palette.len() as u16 - 1
            });
            let [low, high] = number.to_le_bytes();
            bytes[offset] = low;
            if high > 0 {
                bytes.resize(2 * length, 0);
                bytes[length + offset] = high;
            }
        }
        Self { palette, bytes }
    }

    /// The bytes that each value takes.
    #[inline(always)]
    pub fn width(colours: usize) -> usize {
        if colours > 256 { 2 } else { 1 }
    }

    #[inline(always)]
    pub fn number(&self, offset: usize) -> usize {
        let high =
            if Self::width(self.palette.len()) == 2 { self.bytes[self.bytes.len() / 2 + offset] } else { 0 };
        u16::from_le_bytes([self.bytes[offset], high]).into()
    }
}

impl Table {
    /// A table in which nothing is known to be won.
    pub(crate) fn drawn(layout: Arc<Layout>) -> Self {
        let block = |_| Block { palette: vec![Value::DRAW], bytes: vec![0; layout.block_length()] };
        Self { blocks: (0..layout.blocks()).map(block).collect(), layout }
    }

    /// The entry for `setup`, which must have the table's material.
    pub(crate) fn entry(&self, setup: &Setup, variant: &Variant) -> Value {
        let mut units: Vec<_> = setup.units.iter().collect();
        units.sort_by_key(|(_, unit)| rank(**unit, variant));
        let squares: [_; MAX_UNITS] = std::array::from_fn(|slot| *units[slot.min(units.len() - 1)].0);
        self.get(self.layout.place(&squares, setup.turn))
    }

    #[inline(always)]
    pub(crate) fn get(&self, place: Place) -> Value {
        let block = &self.blocks[place.block];
        block.palette[block.number(place.offset)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_keeps_more_values_than_a_byte_can_number() {
        let value = |offset: u16| Value::decided(true, offset % 700);
        let block = Block::new((0..2000).map(value));
        assert!((0..2000).all(|offset| block.palette[block.number(offset.into())] == value(offset)));
    }
}
