//! A table with a record of words for each key. It is built on all threads, and kept in memory or in a file.

use std::sync::Mutex;

use hashbrown::HashTable;

use super::records::{Place, ReadBuffer, RecordSink, RecordStore, le_words};
use crate::count::tuning::PAGE_EFFORT;
use crate::error::Result;
use crate::runtime::{
    Budget, Limit, Reservation, RunError, RunResult, WorkDir, Writer, into_inner, lock,
};
use crate::word::Word;

/// Where a run keeps its tables.
#[derive(Clone, Copy)]
pub struct Storage<'a> {
    pub budget: &'a Budget,
    /// The folder for all records, or none to keep them in memory.
    pub work: Option<&'a WorkDir>,
}

impl Storage<'_> {
    /// The number of threads to use for work of this `effort`.
    pub fn threads(&self, effort: usize) -> usize {
        if effort < 4 * self.budget.options.batch_effort { 1 } else { self.budget.threads() }
    }

    /// Splits `keys` into batches for the threads. `effort` is the effort of all the keys together.
    pub fn batches<'k, W>(&self, keys: &'k [W], effort: usize) -> std::slice::Chunks<'k, W> {
        keys.chunks((self.budget.options.batch_effort * keys.len() / effort.max(1)).clamp(1, 256))
    }

    /// Tells the monitor that the run is now working on `what`, for the level with `pegs` pegs.
    pub fn announce(&self, what: &str, pegs: usize) {
        if self.budget.options.level_stages {
            self.budget.monitor().status(|status| status.stage = format!("{what} {pegs} pegs"));
        }
    }

    /// Roughly the bytes of memory that a table with these totals takes.
    pub fn memory_for(&self, table: &Totals) -> u64 {
        table.pages * size_of::<(u64, Place)>() as u64 + self.work.map_or(8 * table.words, |_| 0)
    }
}

/// What is known of a table without reading it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Totals {
    /// The positions, with all their images.
    pub positions: u64,
    /// The positions up to symmetry.
    pub unique: u64,
    /// The number of records.
    pub pages: u64,
    /// The words of all records.
    pub words: u64,
    /// The most positions on one page.
    pub fullest: u64,
    /// The bits of the largest number stored, in a table of numbers.
    pub bits: u64,
}

impl Totals {
    const WORDS: usize = 6;
    /// The totals of one page that has every block, as far as they bear on its size.
    pub const FULL_PAGE: Self =
        Self { pages: 1, words: 4 * 257, positions: 0, unique: 0, fullest: 0, bits: 0 };

    fn add(&mut self, other: Self) {
        self.positions += other.positions;
        self.unique += other.unique;
        self.pages += other.pages;
        self.words += other.words;
        self.fullest = self.fullest.max(other.fullest);
        self.bits = self.bits.max(other.bits);
    }

    /// The work of playing from a table with these totals, in units of about 10 ns.
    pub fn effort(&self) -> usize {
        self.words as usize + PAGE_EFFORT * self.pages as usize
    }

    /// The note that ends a table's file. It holds these totals, and then the key of each record.
    fn note<W: Word>(self, keys: &[W]) -> Vec<u8> {
        let head = [self.positions, self.unique, self.pages, self.words, self.fullest, self.bits];
        let keys = keys.iter().flat_map(|key| (0..W::LIMBS).map(|i| key.limb(i)));
        head.into_iter().chain(keys).flat_map(u64::to_le_bytes).collect()
    }
}

pub struct PageTable<'a, W> {
    name: String,
    pub totals: Totals,
    places: Places<W>,
    pub(super) records: RecordStore<'a>,
    _memory: Reservation<'a>,
}

type Places<W> = HashTable<(W, Place)>;

/// A hash table picks its slot by the low bits, but the high bits of `spread` are the well-mixed ones.
fn hash<W: Word>(key: W) -> u64 {
    key.spread().rotate_left(32)
}

impl<'a, W: Word> PageTable<'a, W> {
    /// Loads the table `name` if an earlier run left it whole in the work folder, and otherwise calls `make`.
    pub fn load_or(
        storage: Storage<'a>,
        name: &str,
        make: impl FnOnce() -> RunResult<Self>,
    ) -> RunResult<Self> {
        Self::load(storage, name)?.filter(Self::is_whole).map_or_else(make, Ok)
    }

    /// The table `name`, if an earlier run left it in the work folder.
    pub fn load(storage: Storage<'a>, name: &str) -> RunResult<Option<Self>> {
        let Some(reader) = storage.work.map_or(Ok(None), |work| work.load(name))? else {
            return Ok(None);
        };
        storage.budget.check()?;
        let (mut places, _memory) = Self::directory(storage, reader.records())?;
        let note = reader.note()?;
        let mut words = le_words(&note);
        if words.len() != Totals::WORDS + reader.records() * W::LIMBS {
            return Err(reader.damaged().into());
        }
        let mut next = || words.next().unwrap_or(0);
        let [positions, unique, pages, words, fullest, bits] = [(); Totals::WORDS].map(|()| next());
        for number in 0..reader.records() {
            let key = W::from_limbs(|_| next());
            places.insert_unique(hash(key), (key, Place::in_file(number)), |entry| hash(entry.0));
        }
        let totals = Totals { positions, unique, pages, words, fullest, bits };
        let records = RecordStore::File(reader);
        Ok(Some(Self { name: name.into(), totals, places, records, _memory }))
    }

    /// Builds the table `name`. For each of `keys`, `fill` writes the record and returns its totals. Empty
    /// records are left out. Each thread calls `scratch` once for its own working space. `effort` is for all
    /// the keys together.
    pub fn build<S>(
        storage: Storage<'a>,
        name: &str,
        (keys, effort): (&[W], usize),
        scratch: impl Fn() -> S + Sync,
        fill: impl Fn(&mut S, W, &mut Vec<u64>) -> RunResult<Totals> + Sync,
    ) -> RunResult<Self> {
        let budget = storage.budget;
        let (places, _memory) = Self::directory(storage, keys.len())?;
        let sink = match storage.work {
            Some(work) => RecordSink::File(work.create(name)?.into()),
            None => RecordSink::Memory(Mutex::default()),
        };
        let shared = Mutex::new((places, Totals::default()));
        budget.parallel(storage.threads(effort), storage.batches(keys, effort), |batches| {
            let (mut scratch, mut record, mut placed) = (scratch(), Vec::new(), Vec::new());
            let mut appender = sink.appender(effort / storage.threads(effort), budget);
            for batch in batches {
                let mut sum = Totals::default();
                for &key in batch {
                    let totals = fill(&mut scratch, key, &mut record)?;
                    if !record.is_empty() {
                        sum.add(Totals { pages: 1, words: record.len() as u64, ..totals });
                        placed.push((key, appender.append(&record)?));
                    }
                }
                budget.spend(sum.unique)?;
                // A whole batch is entered at once, so that the threads seldom meet at the lock.
                let (places, total) = &mut *lock(&shared);
                for entry in placed.drain(..) {
                    places.insert_unique(hash(entry.0), entry, |entry| hash(entry.0));
                }
                total.add(sum);
            }
            Ok::<_, RunError>(())
        })?;
        let (places, totals) = into_inner(shared);
        let records = sink.finish(|| {
            let mut keys = vec![W::ZERO; places.len()];
            places.iter().for_each(|&(key, place)| keys[place.number as usize] = key);
            totals.note(&keys)
        })?;
        Ok(Self { name: name.into(), totals, places, records, _memory })
    }

    /// An empty index with room for `keys` records, and the reservation of its memory.
    fn directory(storage: Storage<'a>, keys: usize) -> RunResult<(Places<W>, Reservation<'a>)> {
        let buckets = (keys * 8 / 7).next_power_of_two() * (size_of::<(W, Place)>() + 1);
        let in_file = storage.work.map_or(0, |_| 2 * (Writer::BYTES_PER_RECORD + size_of::<W>()));
        let memory = storage.budget.reserve(buckets + keys * in_file)?;
        let mut places = HashTable::new();
        let room = places.try_reserve(keys, |entry: &(W, Place)| hash(entry.0));
        room.map_err(|_| Limit::Memory)?;
        Ok((places, memory))
    }

    /// Frees the table. In a work folder its totals stay, as a table that is not
    /// [whole](Self::is_whole).
    pub fn retire(self, storage: Storage) -> Result<()> {
        let Some(work) = storage.work else { return Ok(()) };
        let (name, note) = (self.name.clone(), self.totals.note::<W>(&[]));
        drop(self);
        work.create(&name)?.finish(&note).map(drop)
    }

    /// Whether the table still has its records, which it does until it is retired.
    pub fn is_whole(&self) -> bool {
        self.places.len() as u64 == self.totals.pages
    }

    /// The keys, in no useful order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = W> {
        self.places.iter().map(|entry| entry.0)
    }

    #[inline]
    pub fn get<'b>(&'b self, key: W, buffer: &'b mut ReadBuffer) -> Result<Option<&'b [u64]>> {
        self.place(key).map(|place| self.records.get(place, buffer)).transpose()
    }

    #[inline]
    pub(super) fn place(&self, key: W) -> Option<Place> {
        self.places.find(hash(key), |entry| entry.0 == key).map(|entry| entry.1)
    }
}
