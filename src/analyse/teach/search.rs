//! A beam search for a solution that is easy to learn. Each step is a package or a single jump.
//!
//! Positions are scored by the solver's own evaluation, plus the cost of the steps that led to them.
//! Every level also keeps the position of a known solution, so the beam always comes to the end.

use std::collections::{HashMap, HashSet};

use super::cut::{PLAIN_JUMP, STAGE};
use super::packages::{LONGEST, Packages};
use crate::game::{Jump, tidy};
use crate::runtime::{Limit, Reservation, with_isa};
use crate::solve::{Evaluation, Task};
use crate::word::Word;

/// The points of evaluation for each unit of a lesson's [cost](mod@super::cut). Of 8, 14, 20 and 30, this
/// value gave the fewest stages on twenty boards.
const WORTH: i32 = 30;
/// Candidates kept for each place in the beam, since several may be the same position.
const REPEATS: usize = 2;
/// Recent candidates remembered for each place in the beam, so that most repeats need not be scored.
const REMEMBERED: usize = 64;

/// The jumps that each [opening](Found::openings) leaves to be played.
const ENDINGS: [usize; 4] = [16, 32, 64, 96];

/// A package or a single jump, on the bits of a layout.
struct Step<W> {
    /// Its jumps, by their index among the board's.
    jumps: Vec<usize>,
    /// The step touches the holes `used`, needs exactly `pegs` on them, and changes the holes `flips`.
    used: W,
    pegs: W,
    flips: W,
}

#[derive(Clone, Copy)]
struct Node<'a, W> {
    pegs: W,
    cost: i32,
    score: i32,
    /// The step that led here, and the index of the position before that step within its own level.
    parent: Option<(&'a Step<W>, usize)>,
}

/// What one beam found.
pub struct Found {
    /// The cheapest whole solution.
    pub play: Vec<Jump>,
    /// The most promising unfinished plays, one for each of the [`ENDINGS`] that the game is long enough for.
    pub openings: Vec<Vec<Jump>>,
    /// The number of positions that the beam made.
    pub work: u64,
}

/// The steps that the beams of one task can take.
pub struct Search<'a, W> {
    task: &'a Task<'a, W>,
    /// `steps[n - 1][j]` holds the steps of `n` jumps whose first is the board's jump `j`.
    steps: [Vec<Vec<Step<W>>>; LONGEST],
    _memory: Reservation<'a>,
}

impl<'a, W: Word> Search<'a, W> {
    pub fn new(task: &'a Task<'a, W>, packages: &Packages) -> Result<Self, Limit> {
        let (layout, jumps) = (task.layout, task.board().jumps());
        let indices: HashMap<_, _> = jumps.iter().zip(0..).collect();
        let mut steps: [Vec<Vec<_>>; LONGEST] = Default::default();
        let bytes = 2 * size_of::<Step<W>>() + LONGEST * size_of::<usize>();
        let memory = task.budget.reserve((jumps.len() + packages.plays().count()) * bytes)?;
        for play in jumps.iter().map(|&jump| vec![jump]).chain(packages.plays()) {
            let jumps: Vec<usize> = play.iter().map(|jump| indices[jump]).collect();
            let mut step = Step { jumps, used: W::ZERO, pegs: W::ZERO, flips: W::ZERO };
            for jump in &play {
                let holes = layout.pack(jump.holes());
                step.pegs |= (holes ^ W::bit(layout.bit(jump.to))) & !step.used;
                (step.used, step.flips) = (step.used | holes, step.flips ^ holes);
            }
            let by_first = &mut steps[play.len() - 1];
            by_first.resize_with(indices.len(), Vec::new);
            by_first[step.jumps[0]].push(step);
        }
        Ok(Self { task, steps, _memory: memory })
    }

    /// Runs a beam of this `width` to the last position of the solution `known`. The beam's `number`, from 1,
    /// seeds its evaluation, so that each beam goes a different way.
    pub fn beam(&self, known: &[Jump], width: usize, number: u32) -> Result<Found, Limit> {
        let (task, layout) = (self.task, self.task.layout);
        let room = 2 * REPEATS * width;
        let (nodes, slots) = ((width + 1) * (known.len() + 1) + 2 * room, REMEMBERED * width);
        let bytes = nodes * size_of::<Node<W>>() + slots * size_of::<(W, i32)>();
        let _memory = task.budget.reserve(bytes)?;
        let mut recent = vec![(W::ZERO, 0); slots];
        let mut evaluation = Evaluation::new(task);
        let goal = evaluation.goal(number);
        let mut random = fastrand::Rng::with_seed(number.into());
        evaluation.aim(goal, goal.unwrap_or(task.roots[0]), &mut random);
        let mut sure = layout.unpack_marked(task.pack_root(task.roots[0]));
        let root = Node { pegs: layout.pack_marked(sure), cost: 0, score: 0, parent: None };
        let (mut levels, mut work) = (vec![vec![root]], 0);
        for &jump in known {
            sure = sure.flipped(jump);
            let sure = layout.pack_marked(sure);
            evaluation.follow(levels[levels.len() - 1].iter().map(|node| node.pegs));
            let (mut level, mut kept) = (Vec::with_capacity(room), None::<Node<W>>);
            let mut cutoff = i32::MAX;
            self.for_each_child(&levels, |mut child| {
                work += 1;
                let slot =
                    &mut recent[(((child.pegs.spread() >> 32) * slots as u64) >> 32) as usize];
                if slot.0 == child.pegs && slot.1 <= child.cost {
                    return;
                }
                *slot = (child.pegs, child.cost);
                child.score = WORTH * child.cost
                    + with_isa!(task.budget.isa, || evaluation.score(child.pegs));
                if child.pegs == sure {
                    kept = kept.filter(|kept| kept.cost <= child.cost).or(Some(child));
                } else if child.score < cutoff {
                    level.push(child);
                    if level.len() == room {
                        cutoff = level.select_nth_unstable_by_key(room / 2, |n| n.score).1.score;
                        level.truncate(room / 2);
                    }
                }
            });
            level.sort_by_cached_key(|node| u64::from(node.score.abs_diff(i32::MIN)));
            let mut seen = HashSet::new();
            let best = level.into_iter().filter(|node| seen.insert(node.pegs)).take(width);
            let kept = kept.expect("the known line is legal");
            levels.push([kept].into_iter().chain(best).collect());
            task.budget.spend(levels[levels.len() - 1].len() as u64)?;
        }
        let depths = ENDINGS.iter().filter_map(|&ending| known.len().checked_sub(ending));
        let openings =
            depths.map(|depth| self.play(&levels[..=depth], 1.min(levels[depth].len() - 1)));
        Ok(Found { play: self.play(&levels, 0), openings: openings.collect(), work })
    }

    /// Calls `visit` with each node of the next level that one step reaches from `levels`, not yet scored.
    fn for_each_child<'s>(&'s self, levels: &[Vec<Node<W>>], mut visit: impl FnMut(Node<'s, W>)) {
        let layout = self.task.layout;
        let sources = self.steps.iter().zip(levels.iter().rev());
        for (steps, level) in sources.filter(|(steps, _)| !steps.is_empty()) {
            for (index, node) in level.iter().enumerate() {
                let is_in_run = node.parent.is_some_and(|(step, _)| step.jumps.len() == 1);
                layout.for_each_successor(node.pegs, |first| {
                    for step in &steps[first.jump] {
                        let Some(pegs) = self.after(node.pegs, step) else { continue };
                        let cost = match step.jumps.len() {
                            // A long run will be cut, so each jump bears a share of a stage.
                            1 if is_in_run => PLAIN_JUMP + STAGE / 4,
                            1 => PLAIN_JUMP + STAGE,
                            _ => STAGE,
                        };
                        let parent = Some((step, index));
                        visit(Node { pegs, cost: node.cost + cost, score: 0, parent });
                    }
                });
            }
        }
    }

    /// The position after `step`, unless that does not fit or takes the survivor.
    fn after(&self, pegs: W, step: &Step<W>) -> Option<W> {
        let (layout, jumps) = (self.task.layout, self.task.board().jumps());
        let carry = |word: W, &jump: &usize| {
            let is_taken = layout.survivor(word) == Some(layout.bit(jumps[jump].over));
            (!is_taken).then(|| layout.carried(word, jump))
        };
        match pegs & step.used == step.pegs {
            false => None,
            true if layout.follows_survivor() => {
                step.jumps.iter().try_fold(pegs ^ step.flips, carry)
            }
            true => Some(pegs ^ step.flips),
        }
    }

    /// The play that leads to node `index` of the last level, with the jumps between its packages tidied.
    /// Node 0 lies on the known solution, and the others follow with the best first.
    fn play(&self, levels: &[Vec<Node<W>>], mut index: usize) -> Vec<Jump> {
        let board = self.task.board();
        let (mut steps, mut level) = (Vec::new(), levels.len() - 1);
        while let Some((step, parent)) = levels[level][index].parent {
            steps.push(&step.jumps[..]);
            (level, index) = (level - step.jumps.len(), parent);
        }
        steps.reverse();
        let jumps = |steps: &[&[usize]]| {
            let jumps: Vec<_> = steps.concat().into_iter().map(|j| board.jumps()[j]).collect();
            if steps.len() > 1 { tidy(board, &jumps) } else { jumps }
        };
        steps.chunk_by(|a, b| a.len() == 1 && b.len() == 1).flat_map(jumps).collect()
    }
}
