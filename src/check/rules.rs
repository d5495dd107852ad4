//! The jumps and the symmetries of a board on plain words, whose bit `i` is hole `i`.

use std::hash::{Hash, Hasher};

use super::ends::Ends;
use super::error::{Result, reject_if};
use crate::game::{Direction, Hole, Jump, MAX_SYMMETRIES, Marked, Position};
use crate::word::Word;

/// A position, with the hole of its survivor if one is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct State<W> {
    pub pegs: W,
    pub survivor: Option<Hole>,
    /// If moves are being counted, the hole of the peg that is in the middle of a move.
    pub moving: Option<Hole>,
}

/// Makes two calls to the hasher, where a derived `Hash` would make five.
impl<W: Word> Hash for State<W> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let number = |hole: Option<Hole>| hole.map_or(0, Hole::index);
        hasher.write_u64(self.pegs.spread());
        hasher.write_usize(number(self.survivor) << 8 | number(self.moving));
    }
}

impl<W: Word> State<W> {
    pub fn of(Marked { pegs, survivor }: Marked) -> Self {
        Self { pegs: word(pegs), survivor, moving: None }
    }

    #[inline(always)]
    pub fn moving_peg(self) -> W {
        self.moving.map_or(W::ZERO, |hole| W::bit(hole.index() as u32))
    }

    pub fn marked(self) -> Marked {
        Marked { pegs: holes(self.pegs), survivor: self.survivor }
    }
}

pub fn word<W: Word>(holes: Position) -> W {
    W::from_limbs(|limb| holes.limbs()[limb])
}

pub fn holes<W: Word>(word: W) -> Position {
    word.ones().map(|bit| Hole::new(bit as usize)).collect()
}

/// A jump, or a jump taken back, as the peg that moves sees it.
#[derive(Clone, Copy)]
pub struct Step<W> {
    /// The three holes that the step changes, and the pegs that must be on them.
    holes: W,
    needed: W,
    pub begin: Hole,
    pub over: Hole,
    pub end: Hole,
}

impl<W: Word> Step<W> {
    /// Whether the step can be made in `state` without taking the survivor.
    #[inline(always)]
    pub fn is_legal(&self, state: State<W>) -> bool {
        (state.pegs & self.holes ^ self.needed).is_zero() & (state.survivor != Some(self.over))
    }

    /// The state after the step, which must be legal in `state`.
    #[inline(always)]
    pub fn play(&self, state: State<W>) -> State<W> {
        let survivor = state.survivor.map(|hole| if hole == self.begin { self.end } else { hole });
        State { pegs: state.pegs ^ self.holes, survivor, moving: None }
    }
}

/// What a search may do, and which positions it may treat as one.
pub struct Rules<W> {
    /// By direction, and by the hole of the peg that moves.
    steps: [Vec<Vec<Step<W>>>; 2],
    /// For each symmetry, the image of each hole.
    maps: Vec<Vec<Hole>>,
    /// For each symmetry and each group of four holes, the image of each of their 16 patterns of pegs.
    tables: Vec<Vec<[W; 16]>>,
}

impl<W: Word> Rules<W> {
    pub fn new(ends: &Ends) -> Self {
        let mut steps = [(); 2].map(|()| vec![Vec::new(); ends.board.hole_count()]);
        for &jump @ Jump { from, over, to } in ends.board.jumps() {
            let (holes, landed) = (word::<W>(jump.holes()), word::<W>(to.into()));
            let forward = Step { holes, needed: holes ^ landed, begin: from, over, end: to };
            steps[0][from.index()].push(forward);
            steps[1][to.index()].push(Step { needed: landed, begin: to, end: from, ..forward });
        }
        // Lists of equal length are quicker to loop over, so pad them with a step that is never legal.
        let (longest, hole) =
            (steps.iter().flatten().map(Vec::len).max().unwrap_or(0), Hole::new(0));
        let never = Step { holes: W::ZERO, needed: !W::ZERO, begin: hole, over: hole, end: hole };
        steps.iter_mut().flatten().for_each(|list| list.resize(longest, never));
        Self { steps, maps: Vec::new(), tables: Vec::new() }
    }

    /// A buffer for [`legal_steps`](Self::legal_steps), with one slot more than there are steps.
    pub fn room(&self) -> Vec<&Step<W>> {
        let all = self.steps[0].iter().flatten();
        all.clone().chain(all.take(1)).collect()
    }

    /// The legal steps from `state` of the pegs on the holes `movers`.
    #[inline(always)]
    pub fn legal_steps<'r, 's>(
        &'s self,
        side: Direction,
        state: State<W>,
        movers: W,
        room: &'r mut [&'s Step<W>],
    ) -> &'r [&'s Step<W>] {
        let mut count = 0;
        for hole in movers.ones() {
            for step in &self.steps[side as usize][hole as usize] {
                room[count] = step;
                count += usize::from(step.is_legal(state));
            }
        }
        &room[..count]
    }

    /// Whether the peg on `hole` has a legal step.
    #[inline(always)]
    pub fn can_move(&self, side: Direction, state: State<W>, hole: Hole) -> bool {
        self.steps[side as usize][hole.index()].iter().any(|step| step.is_legal(state))
    }

    /// The positions that `side` begins with. A survivor that is followed is the one peg of a goal.
    pub fn roots(side: Direction, ends: &Ends) -> Vec<State<W>> {
        let goal = |&pegs: &Position| {
            State::of(Marked { pegs, survivor: ends.start.survivor.and(pegs.iter().next()) })
        };
        match side {
            Direction::Forward => vec![State::of(ends.start)],
            Direction::Backward => ends.goals.iter().flatten().map(goal).collect(),
        }
    }

    /// Adds the symmetry that takes hole `i` to hole `numbers[i]`. It must map jumps to jumps, and each set
    /// of positions in `kept` onto itself.
    pub fn add_symmetry(&mut self, numbers: &[i32], kept: &[&[Position]], ends: &Ends) -> Result {
        let hole = |&number: &i32| ends.board.holes().nth(usize::try_from(number).ok()?);
        let map: Vec<Hole> = numbers.iter().filter_map(hole).collect();
        let has_image = |jump: &Jump| {
            let [from, over, to] = [jump.from, jump.over, jump.to].map(|hole| map[hole.index()]);
            self.steps[0][from.index()].iter().any(|step| (step.over, step.end) == (over, to))
        };
        let image = |pegs: Position| pegs.iter().map(|hole| map[hole.index()]).collect();
        let keeps = |set: &&[Position]| {
            let mut sorted = set.to_vec();
            sorted.sort_unstable();
            set.iter().all(|&pegs| sorted.binary_search(&image(pegs)).is_ok())
        };
        let follows_survivor = ends.start.survivor.is_some();
        reject_if(follows_survivor, "a search that follows the survivor has no symmetry")?;
        let listed = Position::from_iter(map.iter().copied());
        reject_if(listed != ends.board.full(), "this does not list each hole once")?;
        reject_if(!ends.board.jumps().iter().all(has_image), "this is no symmetry of the board")?;
        reject_if(!kept.iter().all(keeps), "this symmetry does not keep the start and the goals")?;
        reject_if(
            self.maps.len() == MAX_SYMMETRIES,
            "a certificate may not have so many symmetries",
        )?;
        self.tables.push(map.chunks(4).map(patterns).collect());
        self.maps.push(map);
        Ok(())
    }

    /// [Adds](Self::add_symmetry) a symmetry that keeps both ends and the spare holes, and so maps each solution to a solution.
    pub fn add_symmetry_of_game(&mut self, numbers: &[i32], ends: &Ends) -> Result {
        let kept =
            [&[ends.start.pegs][..], &[ends.spare], ends.goals.as_deref().unwrap_or_default()];
        self.add_symmetry(numbers, &kept, ends)
    }

    /// Fails unless the symmetries form a group. Only then do all images of a position have one least image.
    pub fn check_group(&self) -> Result {
        for first in &self.maps {
            for second in &self.maps {
                let both: Vec<_> = first.iter().map(|hole| second[hole.index()]).collect();
                let is_identity = both.iter().zip(0..).all(|(hole, index)| hole.index() == index);
                let is_missing = !is_identity && !self.maps.contains(&both);
                reject_if(is_missing, "the symmetries above are not a group")?;
            }
        }
        Ok(())
    }

    /// Each of `words`, and all their images.
    pub fn images(&self, words: impl Iterator<Item = W>) -> Vec<W> {
        let mut images = Vec::from_iter(words);
        let count = images.len();
        images.reserve_exact(count * self.tables.len());
        for table in &self.tables {
            (0..count).for_each(|index| images.push(image(table, images[index])));
        }
        images
    }

    /// The number of symmetries, with the identity.
    pub fn order(&self) -> usize {
        1 + self.tables.len()
    }

    /// The least image of `state`, which stands for all of them.
    #[inline(always)]
    pub fn least(&self, state: State<W>) -> State<W> {
        let mut least = (state.pegs, state.moving);
        for (table, map) in self.tables.iter().zip(&self.maps) {
            least =
                least.min((image(table, state.pegs), state.moving.map(|hole| map[hole.index()])));
        }
        State { pegs: least.0, moving: least.1, ..state }
    }
}

/// For each 4-bit number, the word that has `holes[i]` wherever bit `i` of the number is set.
fn patterns<W: Word>(holes: &[Hole]) -> [W; 16] {
    std::array::from_fn(|bits| {
        let picked = holes.iter().enumerate().filter(|(place, _)| bits >> place & 1 == 1);
        word(picked.map(|(_, &hole)| hole).collect())
    })
}

#[inline(always)]
fn image<W: Word>(table: &[[W; 16]], pegs: W) -> W {
    let mut image = W::ZERO;
    for (index, patterns) in table.iter().enumerate() {
        image |= patterns[usize::from(pegs.byte(index / 2) >> (index % 2 * 4) & 15)];
    }
    image
}
