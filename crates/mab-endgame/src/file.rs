//! A table as bytes. `docs/endgames.md` describes the format.

use std::sync::Arc;

use miniz_oxide::{deflate, inflate};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::Value;
use crate::fingerprint::Fingerprint;
use crate::layout::Layout;
use crate::table::{Block, Table};

const MAGIC: &[u8; 8] = b"MABTABLE";
const VERSION: u32 = 1;
/// Higher levels save a tenth of the space, and take longer than the build.
const DEFLATE_LEVEL: u8 = 1;

/// Why a file is not used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Damaged,
    Foreign,
    Newer(u32),
}

pub(crate) fn write(table: &Table, fingerprint: &Fingerprint) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), fingerprint].concat();
    let packed: Vec<_> =
        table.blocks.par_iter().map(|block| deflate::compress_to_vec(&block.bytes, DEFLATE_LEVEL)).collect();
    bytes.reserve_exact(packed.iter().map(Vec::len).sum::<usize>() + table.blocks.len() * 1024);
    for (block, packed) in table.blocks.iter().zip(packed) {
        bytes.extend((block.palette.len() as u16).to_le_bytes());
        bytes.extend(block.palette.iter().flat_map(|value| value.0.to_le_bytes()));
        bytes.extend((packed.len() as u64).to_le_bytes());
        bytes.extend(packed);
    }
    bytes.extend(Sha256::digest(&bytes));
    bytes
}

/// The blocks of a file whose checksum, version and fingerprint are right.
pub(crate) fn open<'a>(bytes: &'a [u8], fingerprint: &Fingerprint) -> Result<&'a [u8], Flaw> {
    let (mut rest, checksum) = bytes.split_last_chunk::<32>().ok_or(Flaw::Damaged)?;
    if Sha256::digest(rest)[..] != checksum[..] || take(&mut rest)? != *MAGIC {
        return Err(Flaw::Damaged);
    }
    match u32::from_le_bytes(take(&mut rest)?) {
        VERSION if take(&mut rest)? == *fingerprint => Ok(rest),
        version if version > VERSION => Err(Flaw::Newer(version)),
        _ => Err(Flaw::Foreign),
    }
}

pub(crate) fn read(bytes: &[u8], fingerprint: &Fingerprint, layout: &Arc<Layout>) -> Result<Table, Flaw> {
    let (mut rest, mut parts) = (open(bytes, fingerprint)?, Vec::new());
    for _ in 0..layout.blocks() {
        let colours = 0..u16::from_le_bytes(take(&mut rest)?);
        let palette = colours
            .map(|_| Ok(Value(u16::from_le_bytes(take(&mut rest)?))))
            .collect::<Result<Vec<_>, _>>()?;
        let length = usize::try_from(u64::from_le_bytes(take(&mut rest)?)).map_err(|_| Flaw::Damaged)?;
        parts.push((palette, rest.split_off(..length).ok_or(Flaw::Damaged)?));
    }
    let unpack = |(palette, packed): (Vec<Value>, &[u8])| {
        let mut bytes = vec![0; layout.block_length() * Block::width(palette.len())];
        let is_whole = inflate::decompress_slice_iter_to_slice(&mut bytes, [packed].into_iter(), false, true)
            == Ok(bytes.len());
        let block = Block { palette, bytes };
        let is_sound = block.palette.iter().all(|value| value.plies() < Some(Value::MAX_PLIES))
            && (0..layout.block_length()).all(|offset| block.number(offset) < block.palette.len());
        (is_whole && is_sound).then_some(block)
    };
    let blocks = parts.into_par_iter().map(unpack).collect::<Option<_>>().filter(|_| rest.is_empty());
    Ok(Table { layout: Arc::clone(layout), blocks: blocks.ok_or(Flaw::Damaged)? })
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], Flaw> {
    let (taken, after) = rest.split_first_chunk().ok_or(Flaw::Damaged)?;
    *rest = after;
    Ok(*taken)
}
