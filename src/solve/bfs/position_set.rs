//! An exact set of positions that grows within the memory limit.

use hashbrown::HashTable;

use crate::runtime::{Budget, Limit, Reservation};
use crate::word::Word;

/// The size that a shard is planned for. Growing one then takes too little time or memory to matter.
const SHARD: usize = 1 << 16;

/// The positions after some number of jumps. Their order is arbitrary, but the same on every run.
pub struct PositionSet<'a, W> {
    shards: Vec<HashTable<W>>,
    bytes: usize,
    memory: Reservation<'a>,
}

impl<'a, W: Word> PositionSet<'a, W> {
    /// An empty level that may come to hold about `expected` positions.
    pub fn new(expected: usize, budget: &'a Budget) -> Self {
        let shards = vec![HashTable::new(); (expected / SHARD).next_power_of_two()];
        Self { shards, bytes: 0, memory: budget.reserve_nothing() }
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(HashTable::len).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = W> {
        self.shards.iter().flatten().copied()
    }

    #[inline(always)]
    pub fn contains(&self, pegs: W) -> bool {
        let hash = pegs.spread();
        self.shards[self.shard(hash)].find(hash, |&held| held == pegs).is_some()
    }

    #[inline(always)]
    pub fn insert(&mut self, pegs: W) -> Result<(), Limit> {
        let hash = pegs.spread();
        let shard = self.shard(hash);
        if self.shards[shard].len() == self.shards[shard].capacity() {
            self.grow(shard)?;
        }
        self.shards[shard].entry(hash, |&held| held == pegs, |held| held.spread()).or_insert(pegs);
        Ok(())
    }

    #[inline(always)]
    fn shard(&self, hash: u64) -> usize {
        // A `HashTable` itself uses the lowest and the highest bits.
        (hash >> 32) as usize & (self.shards.len() - 1)
    }

    #[cold]
    fn grow(&mut self, shard: usize) -> Result<(), Limit> {
        let shard = &mut self.shards[shard];
        let before = shard.allocation_size();
        self.memory.resize(self.bytes + 2 * before)?;
        shard.try_reserve(shard.len().max(14), |held| held.spread()).map_err(|_| Limit::Memory)?;
        self.bytes += shard.allocation_size() - before;
        self.memory.resize(self.bytes)
    }
}
