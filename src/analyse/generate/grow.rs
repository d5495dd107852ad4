//! One attempt at a puzzle. A beam search undoes jumps from the target, so every position in it can be won.

use super::difficulty::{Chance, Difficulty};
use super::random::{mix, mix_word};
use super::recipe::{Generated, Plan};
use crate::bitboard::{Layout, Symmetries};
use crate::game::{Board, Jump, Position, Problem};
use crate::outcome::Outcome;
use crate::runtime::{Budget, Limit};
use crate::solve::solve_within;
use crate::word::Word;

/// The most positions per level when a puzzle's difficulty is measured. On the English board, that makes the
/// measure exact up to about 15 pegs.
const MEASURE: usize = 1 << 14;
/// The most work for one measure, as positions per level × pegs × the board's jumps. It takes about a tenth
/// of a second, and narrows the measure of a large puzzle.
const MEASURE_WORK: usize = 1 << 25;
/// The positions per level for a rough measure, which costs a hundredth as much.
const ROUGH_MEASURE: usize = 1 << 8;
/// The widest beam keeps 2^10 positions. That is enough for the hardest request known to be met, which is 32
/// pegs on the English board.
const WIDEST: u32 = 10;
/// The width of a beam that tests its positions at every level. It is small, as each test is a search.
const FILTERED_WIDTH: usize = 4;
/// The cost in the beam of each peg that a position lacks to be symmetric. Each of its [`edges`](Node::edges)
/// costs up to half as much, by a factor drawn for each attempt, and random noise adds up to twice as much.
const ASYMMETRY: i64 = 16;

/// A position, and the jump that leads from it to its parent in the level before.
#[derive(Clone, Copy)]
struct Node<W> {
    pegs: W,
    /// The number of neighbouring pairs of a peg and an empty hole, less that number in the goal.
    edges: i64,
    parent: usize,
    jump: usize,
}

/// Makes the puzzles of one [`Plan`], whatever the width of its words.
pub trait Maker: Send + Sync {
    /// Makes the attempt with this `number`, for a start with one of these `counts` of pegs.
    fn grow(
        &self,
        number: u64,
        counts: &[usize],
        budget: &Budget,
    ) -> Result<Option<Generated>, Limit>;

    /// The puzzle with this `start`, if it meets the recipe.
    fn test(&self, start: Position, budget: &Budget) -> Result<Option<Generated>, Limit>;
}

pub struct ReverseSearch<W> {
    plan: Plan,
    layout: Layout<W>,
    symmetries: Symmetries<W>,
    neighbours: Vec<W>,
}

impl<W: Word> ReverseSearch<W> {
    pub fn new(plan: Plan) -> Self {
        let board = &plan.recipe.board;
        let layout = Layout::<W>::new(board);
        let mut neighbours = vec![W::ZERO; board.hole_count()];
        for jump in board.jumps() {
            neighbours[jump.from.index()] |= W::bit(layout.bit(jump.over));
            neighbours[jump.over.index()] |= W::bit(layout.bit(jump.from));
        }
        Self { symmetries: Symmetries::new(&layout, &plan.group), layout, neighbours, plan }
    }
}

impl<W: Word> Maker for ReverseSearch<W> {
    fn grow(
        &self,
        number: u64,
        counts: &[usize],
        budget: &Budget,
    ) -> Result<Option<Generated>, Limit> {
        let Plan { recipe, goals, seed, .. } = &self.plan;
        let seed = mix(mix(0, *seed), number);
        let draw = |which: u64, bound: usize| (mix(seed, which) % bound as u64) as usize;
        let (goal, pegs) = (goals[draw(0, goals.len())], counts[draw(1, counts.len())]);
        let tidiness = draw(2, ASYMMETRY as usize) as i64;
        // Half of the attempts have width 1, a quarter have width 2, an eighth width 4, and so on.
        let width = 1 << number.trailing_ones().min(WIDEST);
        let filtered = recipe.symmetry.is_none() && (recipe.unique || self.has_floor());
        let width = match recipe.symmetry {
            Some(_) => width * self.plan.group.len(),
            None if filtered => width.min(FILTERED_WIDTH),
            None => width,
        };
        let per_position = pegs + recipe.board.jumps().len() / 2;
        let _memory = budget.reserve(width * per_position * (size_of::<Node<W>>() + 16))?;
        let root = Node { pegs: self.layout.pack(goal), edges: 0, parent: 0, jump: 0 };
        let mut levels = vec![vec![root]];
        for left in (0..pegs - goal.len()).rev() {
            let mut candidates = self.undo_jumps(&levels[levels.len() - 1], pegs);
            budget.spend(candidates.len() as u64)?;
            candidates.sort_by_cached_key(|node| {
                let luck = mix_word(seed, node.pegs);
                // Later jumps can mend some asymmetry, so one missing peg is free for every two jumps left.
                let asymmetry = self.completed(node.pegs).count() - node.pegs.count();
                let excess = asymmetry.saturating_sub(left as u32 / 2);
                let cost = ASYMMETRY * i64::from(excess) + tidiness * node.edges / 2;
                (cost + (luck % (2 * ASYMMETRY as u64)) as i64, luck)
            });
            candidates.dedup_by_key(|node| node.pegs);
            let mut level = Vec::new();
            for node in candidates {
                if level.len() == width {
                    break;
                } else if !filtered || self.is_promising(&node, &levels, budget)? {
                    level.push(node);
                }
            }
            if level.is_empty() {
                return Ok(None);
            }
            levels.push(level);
        }
        let mut starts = levels.pop().unwrap_or_default();
        starts.sort_by_cached_key(|node| mix_word(!seed, node.pegs));
        let thorough = thorough_width(&recipe.board, pegs);
        // Testing a start costs far more than growing it, so only a few are tested.
        for node in starts.iter().take(FILTERED_WIDTH + width / 8) {
            if filtered || self.is_promising(node, &levels, budget)? {
                let chance = self.chance(node, thorough, budget)?;
                if recipe.difficulty.is_none_or(|difficulty| difficulty == chance.difficulty()) {
                    let (problem, solution) = self.puzzle(node, &levels);
                    let unique = self.plan.is_unique.is_some();
                    return Ok(Some(Generated { problem, solution, chance, unique }));
                }
            }
        }
        Ok(None)
    }

    fn test(&self, start: Position, budget: &Budget) -> Result<Option<Generated>, Limit> {
        let (recipe, problem) = (&self.plan.recipe, self.plan.problem(start));
        // On one thread, the solution is the same in every run.
        let solution = match solve_within(&problem, &budget.on_one_thread()) {
            Outcome::Solved(solution) => solution.jumps,
            Outcome::Impossible(_) => return Ok(None),
            Outcome::Unknown(undecided) => return Err(undecided.limit),
        };
        let width = thorough_width(&recipe.board, start.len());
        let chance =
            Chance::measure(&self.layout, self.layout.pack(start), recipe.target, width, budget)?;
        let is_met = recipe.difficulty.is_none_or(|difficulty| difficulty == chance.difficulty())
            && self.has_few_solutions(&problem, &solution, budget)?;
        let unique = self.plan.is_unique.is_some();
        Ok(is_met.then_some(Generated { problem, solution, chance, unique }))
    }
}

impl<W: Word> ReverseSearch<W> {
    /// The positions one jump before those of `level`. If they have `most` pegs they are starts, and only
    /// those with the required symmetry are kept.
    fn undo_jumps(&self, level: &[Node<W>], most: usize) -> Vec<Node<W>> {
        let (layout, mut earlier) = (&self.layout, Vec::new());
        let last = level[0].pegs.count() as usize + 1 == most;
        for (parent, node) in level.iter().enumerate() {
            layout.for_each_successor(node.pegs ^ layout.full(), |step| {
                let pegs = step.position ^ layout.full();
                if !last || self.completed(pegs) == pegs {
                    let edges = node.edges + self.edges_gained(node.pegs, pegs);
                    earlier.push(Node { pegs, edges, parent, jump: step.jump });
                }
            });
        }
        earlier
    }

    /// The smallest symmetric position that contains `pegs`.
    fn completed(&self, pegs: W) -> W {
        self.symmetries.images(pegs).fold(pegs, |all, image| all | image)
    }

    fn edges_gained(&self, mut pegs: W, after: W) -> i64 {
        let flips = pegs ^ after;
        let flip = |bit| {
            let around = self.neighbours[self.layout.hole(bit).index()];
            let alike = (around & if pegs.has(bit) { pegs } else { !pegs }).count();
            pegs ^= W::bit(bit);
            2 * i64::from(alike) - i64::from(around.count())
        };
        flips.ones().map(flip).sum()
    }

    /// Whether the recipe sets a minimum for the chance, as every difficulty but expert does.
    fn has_floor(&self) -> bool {
        self.plan.recipe.difficulty.is_some_and(|difficulty| difficulty != Difficulty::Expert)
    }

    /// Whether `node` is not too hard for the recipe, and has a unique solution if one is required. A
    /// position that fails either test seldom passes again after more jumps are undone.
    fn is_promising(
        &self,
        node: &Node<W>,
        levels: &[Vec<Node<W>>],
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let recipe = &self.plan.recipe;
        if let Some(difficulty) = recipe.difficulty.filter(|_| self.has_floor())
            && self.chance(node, ROUGH_MEASURE, budget)?.share < difficulty.band().start
        {
            return Ok(false);
        }
        if self.plan.is_unique.is_none() {
            return Ok(true);
        }
        let (problem, solution) = self.puzzle(node, levels);
        self.has_few_solutions(&problem, &solution, budget)
    }

    /// False if the recipe asks for one solution, and `problem` has another beside `solution`.
    fn has_few_solutions(
        &self,
        problem: &Problem,
        solution: &[Jump],
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let Some(is_unique) = self.plan.is_unique else { return Ok(true) };
        let own = self.plan.recipe.symmetry.map(|_| problem.symmetries(&problem.goals()));
        is_unique(problem, solution, own.as_ref().unwrap_or(&self.plan.group), budget)
    }

    fn chance(&self, node: &Node<W>, width: usize, budget: &Budget) -> Result<Chance, Limit> {
        Chance::measure(&self.layout, node.pegs, self.plan.recipe.target, width, budget)
    }

    /// The problem that starts at `node`, and its solution. The parent of `node` is in the last of `levels`.
    fn puzzle(&self, node: &Node<W>, levels: &[Vec<Node<W>>]) -> (Problem, Vec<Jump>) {
        let (board, problem) =
            (self.layout.board(), self.plan.problem(self.layout.unpack(node.pegs)));
        let follow = |node: &mut Node<W>, level: &Vec<Node<W>>| {
            Some(board.jumps()[std::mem::replace(node, level[node.parent]).jump])
        };
        let solution = levels.iter().rev().scan(*node, follow).collect();
        (problem, solution)
    }
}

/// The most positions on a level, when the chance of a start with this number of `pegs` is measured for good.
pub fn thorough_width(board: &Board, pegs: usize) -> usize {
    (MEASURE_WORK / (pegs * board.jumps().len()).max(1)).clamp(ROUGH_MEASURE, MEASURE)
}
