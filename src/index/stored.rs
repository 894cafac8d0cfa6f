//! The stored form as a whole, as docs/index-format.md describes it. Loading trusts nothing.

use super::{
    Index,
    accelerator::Accelerator,
    bytes::{Reader, Writer, ensure},
    checksum::checksum,
    routing::Routing,
    snapshot::Snapshot,
};
use crate::{
    error::{Error, Result},
    memory::Allocator,
    simd::Backend,
};

const MAGIC: &[u8; 8] = b"\x89GWINDEX";
const VERSION: u32 = 3;
/// The magic number, the version and the length.
const HEADER: usize = 20;
const CHECKSUM: usize = 4;

impl Index {
    /// Bytes that this and every later release can [`load`](Self::load), the same on every CPU.
    pub fn save(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.saved_len()];
        self.save_to(&mut bytes);
        bytes
    }

    /// Makes an index from the bytes of [`save`](Self::save).
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::load_in(Allocator::default(), Backend::fastest(), bytes)
    }

    pub(crate) fn saved_len(&self) -> usize {
        let mut counter = Writer { bytes: &mut [], len: HEADER + CHECKSUM };
        self.write_body(&mut counter);
        counter.len
    }

    /// Writes as many bytes as fit, and returns the number in all.
    pub(crate) fn save_to(&self, bytes: &mut [u8]) -> usize {
        let mut writer = Writer { bytes, len: 0 };
        writer.put([*MAGIC]);
        writer.put([VERSION.to_le_bytes()]);
        writer.put([(self.saved_len() as u64).to_le_bytes()]);
        self.write_body(&mut writer);
        writer.put([checksum(writer.bytes.get(..writer.len).unwrap_or_default()).to_le_bytes()]);
        writer.len
    }

    fn write_body(&self, writer: &mut Writer<'_>) {
        self.snapshot.write(writer);
        self.routing.write(writer);
        self.accelerator.write(writer);
    }

    pub(crate) fn load_in(allocator: Allocator, backend: Backend, bytes: &[u8]) -> Result<Self> {
        let (version, mut body) = unwrap_envelope(bytes)?;
        let (mut snapshot, routing, kind) = if version == 1 {
            let (snapshot, kind) = Snapshot::read_version_1(&mut body, allocator, backend)?;
            (snapshot, Routing::NEVER_GRID_FIRST, kind)
        } else {
            (Snapshot::read(&mut body, version, allocator, backend)?, Routing::read(&mut body)?, body.one::<1>()?[0])
        };
        let accelerator = Accelerator::read(version, kind, &mut body, &mut snapshot.grid)?;
        ensure(body.0.is_empty())?;
        Ok(Self { snapshot, accelerator, routing })
    }
}

/// Checks the header and the checksum, and returns the version and what lies between them.
fn unwrap_envelope(bytes: &[u8]) -> Result<(u32, Reader<'_>)> {
    if bytes.iter().zip(MAGIC).any(|(byte, magic)| byte != magic) {
        return Err(Error::IndexForeign);
    }
    let mut header = Reader(bytes.get(MAGIC.len()..).unwrap_or_default());
    let version = u32::from_le_bytes(header.one().or(Err(Error::IndexTruncated))?);
    if version > VERSION {
        return Err(Error::IndexNewer);
    }
    let len = u64::from_le_bytes(header.one().or(Err(Error::IndexTruncated))?);
    if len > bytes.len() as u64 {
        return Err(Error::IndexTruncated);
    }
    ensure(version > 0 && len == bytes.len() as u64 && bytes.len() >= HEADER + CHECKSUM)?;
    let (checked, stored) = bytes.split_at(bytes.len() - CHECKSUM);
    ensure(checksum(checked).to_le_bytes() == stored)?;
    Ok((version, Reader(&checked[HEADER..])))
}
