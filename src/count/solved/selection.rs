//! Selecting positions of a solved game, and numbering them from 0.
//!
//! A list is the positions with each number in turn, and a sample is those with random numbers, so a sample is
//! exactly uniform. A stored page stands for itself and for its images. It is therefore given as many numbers as
//! it has selected positions, times its number of different images.

use std::sync::Arc;

use super::tables::{Set, Tables};
use super::{PositionKind, Prospects, SolvedGame};
use crate::bitboard::Symmetries;
use crate::count::sets::LevelReader;
use crate::count::storage::Storage;
use crate::count::tuning::{CHECK_EVERY, PAGES_AT_ONCE};
use crate::game::Position;
use crate::runtime::{Budget, RunError, RunResult};
use crate::word::Word;

/// Which positions are meant.
#[derive(Clone, Copy, Debug)]
pub struct Selection {
    pub kind: PositionKind,
    /// Their number of pegs, if that matters.
    pub pegs: Option<usize>,
    /// Whether to take only the least image of each, under the symmetries that its kind is stored under.
    pub unique: bool,
    /// Whether to take only those that some turn or reflection of the board leaves unchanged.
    pub symmetric: bool,
}

/// A page that has selected positions.
#[derive(Clone, Copy, Debug)]
pub struct PageEnd {
    pegs: usize,
    key: Position,
    /// The number after that of its last position.
    end: u64,
}

/// The numbered positions of a [`Selection`]. The numbers depend only on the problem and the selection.
#[derive(Clone, Debug)]
pub struct Selected {
    pub game: SolvedGame,
    selection: Selection,
    pages: Arc<Vec<PageEnd>>,
}

impl Selected {
    /// `game` must keep the positions of `selection`.
    pub fn new(game: &SolvedGame, selection: Selection, budget: &Budget) -> RunResult<Self> {
        assert!(game.keeps(selection.kind));
        let _held = budget.reserve(game.bytes())?;
        let pages = Arc::new(game.tables().number(selection, budget)?);
        Ok(Self { game: game.clone(), selection, pages })
    }

    pub fn len(&self) -> u64 {
        self.pages.last().map_or(0, |page| page.end)
    }

    /// The memory that the game and the numbering take.
    pub fn bytes(&self) -> usize {
        self.game.bytes() + size_of_val(&self.pages[..])
    }

    /// The positions with these `numbers`, each of which is less than [`len`](Self::len).
    pub fn pick(&self, numbers: &[u64], budget: &Budget) -> RunResult<Vec<Position>> {
        self.game.tables().pick(self.selection, &self.pages, numbers, budget)
    }

    /// The prospects of `positions` that were [picked](Self::pick).
    pub fn label(&self, positions: &[Position], budget: &Budget) -> RunResult<Vec<Prospects>> {
        let found = self.game.tables().look_up(positions, true, budget)?;
        Ok(found.into_iter().map(|it| it.expect("a reachable position has a verdict")).collect())
    }
}

pub fn number<W: Word>(
    tables: &Tables<W>,
    selection: Selection,
    budget: &Budget,
) -> RunResult<Vec<PageEnd>> {
    let (filter, set) = (Filter::new(tables, selection), tables.set(selection.kind));
    let levels = set.levels().filter(|level| selection.pegs.is_none_or(|pegs| pegs == level.pegs));
    let count: usize = levels.clone().map(|level| level.table.keys().len()).sum();
    let _memory = budget.reserve(count * (size_of::<PageEnd>() + size_of::<W>()))?;
    let (mut pages, mut effort) = (Vec::with_capacity(count), 0);
    for level in levels {
        let mut keys = Vec::from_iter(level.table.keys());
        keys.sort_unstable();
        let page = |key| PageEnd { pegs: level.pegs, key: set.space.layout.unpack(key), end: 0 };
        pages.extend(keys.into_iter().map(page));
        effort += level.table.totals.effort();
        budget.check()?;
    }
    let threads = Storage { budget, work: None }.threads(effort);
    budget.parallel(threads, pages.chunks_mut(PAGES_AT_ONCE), |batches| {
        let mut open = OpenPage::new(&filter, budget);
        for page in batches.flatten() {
            open.turn_to(page)?;
            page.end = (open.positions.len() * open.images.len()) as u64;
        }
        Ok::<_, RunError>(())
    })?;
    pages.retain(|page| page.end > 0);
    pages.shrink_to_fit();
    for at in 1..pages.len() {
        pages[at].end += pages[at - 1].end;
    }
    Ok(pages)
}

pub fn pick<W: Word>(
    tables: &Tables<W>,
    selection: Selection,
    pages: &[PageEnd],
    numbers: &[u64],
    budget: &Budget,
) -> RunResult<Vec<Position>> {
    let (filter, space) = (Filter::new(tables, selection), tables.set(selection.kind).space);
    let mut positions = vec![Position::default(); numbers.len()];
    // In the order of their numbers, the positions of a page come together.
    let mut order = Vec::from_iter(numbers.iter().copied().zip(&mut positions));
    order.sort_unstable_by_key(|&(number, _)| number);
    budget.parallel(budget.threads(), order.chunks_mut(CHECK_EVERY), |batches| {
        let (mut open, mut on_page) = (OpenPage::new(&filter, budget), 0..0);
        for (number, position) in batches.flatten() {
            if !on_page.contains(number) {
                let at = pages.partition_point(|page| page.end <= *number);
                on_page = pages[..at].last().map_or(0, |page| page.end)..pages[at].end;
                open.turn_to(&pages[at])?;
            }
            let (rank, images) = ((*number - on_page.start) as usize, open.images.len());
            let stored = open.positions[rank / images];
            **position = space.layout.unpack(match selection.unique {
                true => space.symmetries.canonical(stored),
                false => space.image(stored, open.images[rank % images].1),
            });
        }
        Ok::<_, RunError>(())
    })?;
    Ok(positions)
}

/// What it takes to tell which positions of a page are selected.
struct Filter<'t, W> {
    set: Set<'t, W>,
    /// The positions to leave out, in the same coordinates.
    except: Option<Set<'t, W>>,
    unique: bool,
    /// All symmetries of the board, if only symmetric positions are selected.
    symmetric: Option<Symmetries<W>>,
}

impl<'t, W: Word> Filter<'t, W> {
    fn new(tables: &'t Tables<'t, W>, selection: Selection) -> Self {
        let (set, is_lost) = (tables.set(selection.kind), selection.kind == PositionKind::Lost);
        let layout = &set.space.layout;
        let all_symmetries = || Symmetries::new(layout, layout.board().symmetries());
        Self {
            set,
            except: is_lost.then(|| tables.set(PositionKind::Winning)),
            unique: selection.unique,
            symmetric: selection.symmetric.then(all_symmetries),
        }
    }

    /// Whether the page `key` could have a selected position. A symmetry that leaves a position unchanged must
    /// also do so on those holes of the key that it maps to holes of the key.
    fn may_select_from(&self, key: W) -> bool {
        let holes = self.set.space.page_holes;
        self.symmetric.as_ref().is_none_or(|all| {
            let mut images = all.images(key).zip(all.images(holes));
            images.any(|(image, known)| !(image ^ key).intersects(holes & known))
        })
    }
}

/// The page that one thread is reading.
struct OpenPage<'t, W> {
    filter: &'t Filter<'t, W>,
    budget: &'t Budget,
    /// The peg count of the page, with readers of its level and of the level to leave out.
    readers: Option<(usize, LevelReader<'t, W>, Option<LevelReader<'t, W>>)>,
    /// The selected positions, as they are stored.
    positions: Vec<W>,
    /// The keys of the page's selected images, each with the number of a symmetry that gives it.
    images: Vec<(W, usize)>,
}

impl<'t, W: Word> OpenPage<'t, W> {
    fn new(filter: &'t Filter<'t, W>, budget: &'t Budget) -> Self {
        Self { filter, budget, readers: None, positions: Vec::new(), images: Vec::new() }
    }

    fn turn_to(&mut self, page: &PageEnd) -> RunResult {
        let (Filter { set, except, unique, symmetric }, budget) = (self.filter, self.budget);
        let (space, pegs, key) = (set.space, page.pegs, set.space.layout.pack(page.key));
        self.positions.clear();
        if !self.filter.may_select_from(key) {
            return Ok(());
        }
        self.readers.take_if(|readers| readers.0 != pegs);
        let (_, level, except) = self.readers.get_or_insert_with(|| {
            let level = set.reader(pegs, budget).expect("the page is from this level");
            (pegs, level, except.and_then(|set| set.reader(pegs, budget)))
        });
        level.list(key, except.as_mut(), &mut self.positions)?;
        budget.spend(self.positions.len() as u64)?;
        if let Some(all) = symmetric {
            self.positions.retain(|&it| all.images(it).any(|image| image == it));
        }
        self.images = vec![(key, 0)];
        if !unique {
            self.images.extend(space.symmetries.images(key).zip(1..));
            self.images.sort_unstable();
            self.images.dedup_by_key(|image| image.0);
        } else if space.stabiliser(key).next().is_some() {
            // Only here can one page hold several images of a position.
            let is_less_here = |image: W, it| image < it && image & space.page_holes == key;
            let is_least = |it| !space.symmetries.images(it).any(|image| is_less_here(image, it));
            self.positions.retain(|&it| is_least(it));
        }
        Ok(())
    }
}
