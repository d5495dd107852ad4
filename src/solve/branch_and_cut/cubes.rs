//! Cube and conquer: cuts the tree of cases into subtrees that separate runs can close.

use super::edges::Edges;
use super::steps::End;
use super::tree::Case;
use super::{BranchAndCut, MAX_GOALS};
use crate::check::{Bound, Constraint, CountsCase};
use crate::game::Jump;
use crate::runtime::Limit;
use crate::solve::task::Task;
use crate::solve::tuning::WARM_UP_CASES;
use crate::word::Word;

/// A case to be closed on its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cube {
    pub case: CountsCase,
    /// The inequalities that its linear program had. They hold for every play, and only save finding them again.
    pub rows: Vec<Constraint>,
}

/// The leaves of a tree that was cut short.
pub struct Cubes {
    /// The forced first jumps. The cubes bound the counts of the jumps that follow these.
    pub opening: Vec<Jump>,
    pub cubes: Vec<Cube>,
}

impl<'a> BranchAndCut<'a> {
    /// Branches breadth first until the tree has about `wanted` leaves, or no open one.
    pub fn split(mut self, wanted: usize) -> Result<Cubes, Limit> {
        let (shared, mut cubes) = (self.shared.clone(), Vec::new());
        if wanted > 1 {
            self.warm_up()?;
        }
        while let Some(mut case) = self.next_case(None) {
            let (depth, mut is_leaf) =
                (case.depth(), cubes.len() + shared.tree.len() + 1 >= wanted);
            while !is_leaf && case.depth() == depth {
                shared.budget.check()?;
                let end = self.step(&mut case)?;
                if let Some(End::Closed(proof)) = &end {
                    self.blame(&case, proof);
                }
                is_leaf = end.is_some();
            }
            if is_leaf {
                cubes.push(self.cube(&case));
            } else {
                shared.tree.push(case);
            }
        }
        Ok(Cubes { opening: shared.model.edges.start.1.clone(), cubes })
    }

    /// Closes some cases depth first, and then begins the tree again. A branch at the top that no proof relies on
    /// would double the work of the pieces, and it takes closed cases to learn which branches matter.
    fn warm_up(&mut self) -> Result<(), Limit> {
        let (shared, mut last) = (self.shared.clone(), None);
        for _ in 0..WARM_UP_CASES {
            let Some(mut case) = self.next_case(last.as_ref()) else { break };
            if let End::Closed(proof) = self.finish(&mut case)? {
                self.blame(&case, &proof);
                case.close(proof, &shared.model);
            }
            last = Some(case);
        }
        shared.tree.clear();
        self.plant(shared.model.bounds());
        Ok(())
    }

    /// Works on `case`, and on the first case of each of its branches, until that ends.
    fn finish(&mut self, case: &mut Case<'a>) -> Result<End<'a>, Limit> {
        loop {
            self.shared.budget.check()?;
            if let Some(end) = self.step(case)? {
                return Ok(end);
            }
        }
    }

    fn cube(&self, case: &Case) -> Cube {
        let model = &self.shared.model;
        let bound = |(variable, count, is_least)| Bound {
            jump: model.board.jumps()[variable],
            count,
            is_least,
        };
        let rows = case.program.rows.iter().filter_map(|row| row.constraint).collect();
        let bounds = case.branches().map(bound).collect();
        Cube { case: CountsCase { length: model.edges.length(), bounds }, rows }
    }

    /// A search of `cube` alone. `None` if it is not a case of `task`, or for the reasons of [`new`](Self::new).
    pub fn of_cube<W: Word>(task: &Task<'a, W>, cube: &Cube) -> Option<Self> {
        let Cube { case: CountsCase { length, bounds: branches }, rows } = cube;
        let mut search = Self::unplanted(task, |group| {
            Edges::new(
                task.board(),
                task.roots[0],
                &task.goals,
                &group[..1],
                [0, MAX_GOALS],
                *length,
            )
        })?;
        let shared = search.shared.clone();
        let mut bounds = shared.model.bounds();
        for &Bound { jump, count, is_least } in branches {
            let [least, most] =
                &mut bounds[task.board().jumps().iter().position(|&it| it == jump)?];
            (*least < count && count <= *most).then_some(())?;
            *if is_least { least } else { most } = count - u8::from(!is_least);
        }
        let mut program = search.new_program(&bounds);
        let rows = rows.iter().take(program.room()).map(|&row| shared.model.inequality(row));
        program.add(rows.collect());
        shared.tree.push(Case::new(bounds, program, shared.budget));
        (shared.model.edges.length() == *length).then_some(search)
    }
}
