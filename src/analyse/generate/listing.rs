//! Lists every start that a recipe allows, where there are few: on a small board, or with much symmetry.
//! Random attempts find most of those soon, but take long over the last, and never know when they have all.

use hashbrown::HashMap;

use super::random::mix;
use super::recipe::Plan;
use super::start_symmetry::orbits;
use crate::game::{Board, Jump, Position, Symmetry, Target};
use crate::prune::Classes;
use crate::runtime::{Budget, Limit, Reservation};

/// On a board of up to this many holes, all positions are few enough to be judged together.
const SMALL_BOARD: usize = 21;
/// On a larger board each start takes a search of its own, so only this many are listed.
const MOST_PATTERNS: f64 = 32_768.0;

/// Whether the starts of `plan` with these numbers of pegs are few enough to list.
pub fn is_listable(plan: &Plan, counts: &[usize]) -> bool {
    let patterns: f64 = counts.iter().map(|&pegs| plan.patterns[pegs]).sum();
    plan.recipe.board.hole_count() <= SMALL_BOARD || patterns <= MOST_PATTERNS
}

/// One image of each start that has the symmetry of `plan` and one of these `counts` of pegs, less some that
/// cannot meet the recipe. Those nearest to the usual size come first, in an order that follows from the seed.
pub fn starts(
    plan: &Plan,
    counts: &[usize],
    alike: &[Symmetry],
    budget: &Budget,
) -> Result<Vec<Position>, Limit> {
    let (recipe, board) = (&plan.recipe, &plan.recipe.board);
    let classes = Classes::new(board);
    let wanted = Vec::from_iter(plan.goals.iter().map(|&goal| classes.class_of(goal)));
    let orbits = orbits(board, &plan.group);
    let mut judge = Judge::new(board, recipe.target, budget);
    let (mut starts, mut open) = (Vec::new(), vec![(0, Position::default(), Position::default())]);
    // Entry `i` has the numbers of pegs that the orbits from `i` on can still make up to one of `counts`.
    let mut can_grow = vec![Vec::from_iter((0..=board.hole_count()).map(|n| counts.contains(&n)))];
    for orbit in orbits.iter().rev() {
        let later = &can_grow[0];
        let with = |pegs: usize| later[pegs] || later.get(pegs + orbit.len()) == Some(&true);
        can_grow.insert(0, (0..later.len()).map(with).collect());
    }
    let orbits = Vec::from_iter(orbits.into_iter().map(|orbit| (orbit, classes.class_of(orbit))));
    let mut memory = budget.reserve_nothing();
    while let Some((next, pegs, class)) = open.pop() {
        if !can_grow[next][pegs.len()] {
            continue;
        } else if let Some(&(orbit, its_class)) = orbits.get(next) {
            open.extend([(next + 1, pegs, class), (next + 1, pegs | orbit, class ^ its_class)]);
            continue;
        }
        // An image may lack the symmetry, as when a mirror is turned, and then does not stand for this start.
        let has_symmetry = |image: &Position| plan.group.iter().all(|it| it.fixes(*image));
        let mut lesser = alike.iter().map(|it| it.position(pegs)).filter(|&image| image < pegs);
        if wanted.contains(&class)
            && !lesser.any(|image| has_symmetry(&image))
            && (board.hole_count() > SMALL_BOARD || judge.may_meet(plan, pegs)?)
        {
            starts.push(pegs);
            memory.resize(2 * starts.capacity() * size_of::<Position>())?;
        }
    }
    let distance = |pegs: usize| plan.counts.iter().map(|usual| usual.abs_diff(pegs)).min();
    starts.sort_by_cached_key(|start| {
        let luck = start.limbs().into_iter().fold(plan.seed, mix);
        (distance(start.len()).unwrap_or(0) as u64) << 56 | luck >> 8
    });
    Ok(starts)
}

/// What is known of a position that can be won.
#[derive(Clone, Copy)]
struct Winning {
    chance: f64,
    /// Whether all its solutions are reorderings of one.
    is_unique: bool,
}

/// Judges the positions of a small board, each from its children.
struct Judge<'a> {
    board: &'a Board,
    target: Target,
    budget: &'a Budget,
    known: HashMap<u64, Option<Winning>>,
    memory: Reservation<'a>,
}

impl<'a> Judge<'a> {
    fn new(board: &'a Board, target: Target, budget: &'a Budget) -> Self {
        Self { board, target, budget, known: HashMap::new(), memory: budget.reserve_nothing() }
    }

    /// False only if `start` does not meet the recipe. A start that passes is still tested like any other.
    fn may_meet(&mut self, plan: &Plan, start: Position) -> Result<bool, Limit> {
        let Some(Winning { chance, is_unique }) = self.judge(start)? else { return Ok(false) };
        // With a symmetry, the images of a solution count as that solution.
        let needs_one = plan.is_unique.is_some() && plan.recipe.symmetry.is_none();
        let is_near = plan.recipe.difficulty.is_none_or(|difficulty| difficulty.may_have(chance));
        Ok(is_near && (is_unique || !needs_one))
    }

    /// `None` if `pegs` is lost.
    fn judge(&mut self, pegs: Position) -> Result<Option<Winning>, Limit> {
        if pegs.len() <= self.target.pegs() {
            let won = Winning { chance: 1.0, is_unique: true };
            return Ok(self.target.is_met_by(pegs).then_some(won));
        } else if let Some(&known) = self.known.get(&pegs.limbs()[0]) {
            return Ok(known);
        }
        let (mut legal, mut winners) = (0, Vec::<Jump>::new());
        let (mut chance, mut is_unique) = (0.0, true);
        for (jump, after) in self.board.legal_jumps(pegs) {
            legal += 1;
            let Some(child) = self.judge(after)? else { continue };
            (chance, is_unique) = (chance + child.chance, is_unique && child.is_unique);
            // Two winning jumps begin the same solution exactly if each still wins after the other.
            for other in &winners {
                is_unique = is_unique
                    && !other.holes().intersects(jump.holes())
                    && self.judge(after ^ other.holes())?.is_some();
            }
            winners.push(jump);
        }
        let winning = Winning { chance: chance / f64::from(legal), is_unique };
        let winning = (!winners.is_empty()).then_some(winning);
        if self.known.len() == self.known.capacity() {
            self.memory.resize(3 * self.known.allocation_size())?;
        } else if self.known.len().is_multiple_of(1024) {
            self.budget.spend(1024)?;
        }
        self.known.insert(pegs.limbs()[0], winning);
        Ok(winning)
    }
}
