//! Charosh's test: the class of a position never changes in play.
//!
//! A jump flips the three holes of a line, so a start and any position that it reaches differ by a sum
//! of lines over GF(2). Positions that differ by such a sum have the same *class*. Gaussian elimination
//! over the board's own lines finds the classes on a board of any shape.

use crate::game::{Board, Hole, Position, Problem};

/// All sums of the basis colourings are tried if there are at most this many. A square board has four.
const MAX_COMBINED: usize = 6;

/// The span of a board's lines of three, in reduced row echelon form.
#[derive(Clone, Debug)]
pub struct Classes {
    board: Board,
    /// The pivot hole and the holes of each row. No row holds another row's pivot.
    rows: Vec<(Hole, Position)>,
}

impl Problem {
    /// The holes where the class of the start lets a last peg stand. Play may reach fewer.
    pub fn finishing_holes(&self) -> Position {
        Classes::new(self.board()).finishing_holes(self.start())
    }
}

impl Classes {
    pub fn new(board: &Board) -> Self {
        let mut classes =
            Self { board: board.clone(), rows: Vec::with_capacity(board.hole_count()) };
        for jump in board.lines() {
            let row = classes.class_of(jump.holes());
            if let Some(pivot) = row.iter().next() {
                for (_, other) in classes.rows.iter_mut().filter(|(_, other)| other.contains(pivot))
                {
                    *other = *other ^ row;
                }
                classes.rows.push((pivot, row));
            }
        }
        classes
    }

    /// The one member of the class of `position` that holds no pivot.
    pub fn class_of(&self, position: Position) -> Position {
        let rows = self.rows.iter().filter(|(pivot, _)| position.contains(*pivot));
        rows.fold(position, |rest, (_, row)| rest ^ *row)
    }

    /// The holes where a last peg could stand in a game from `start`.
    pub fn finishing_holes(&self, start: Position) -> Position {
        let class = self.class_of(start);
        self.board.holes().filter(|&hole| self.class_of(hole.into()) == class).collect()
    }

    /// The positions that meet the target of `problem` and share the class of its start.
    pub fn goals(&self, problem: &Problem) -> Vec<Position> {
        if !problem.spare().is_empty() {
            // The extra pegs can make up any class, so no goal is ruled out.
            return problem.goals();
        }
        let class = self.class_of(problem.start());
        problem.goals().into_iter().filter(|&goal| self.class_of(goal) == class).collect()
    }

    /// A few [colourings](Self::colourings) that tell the start from each goal outside its class.
    pub fn separating(&self, problem: &Problem) -> Vec<Position> {
        if !problem.spare().is_empty() {
            return Vec::new();
        }
        let mut choice = self.colourings();
        if choice.len() <= MAX_COMBINED {
            choice = choice.iter().fold(vec![Position::default()], |sums, &colouring| {
                sums.iter().flat_map(|&sum| [sum, sum ^ colouring]).collect()
            });
        }
        let (mut goals, mut chosen) = (problem.goals(), Vec::new());
        let tells =
            |shaded: Position, goal: Position| ((goal ^ problem.start()) & shaded).len() % 2 == 1;
        loop {
            let told = |shaded| goals.iter().filter(|&&goal| tells(shaded, goal)).count();
            // In a tie, the colouring with more holes is easier to see: stripes rather than checks.
            match choice.iter().map(|&shaded| (told(shaded), shaded.len(), shaded)).max() {
                Some((1.., _, shaded)) => chosen.push(shaded),
                _ => return chosen,
            }
            goals.retain(|&goal| !tells(chosen[chosen.len() - 1], goal));
        }
    }

    /// A basis of the *colourings*. A colouring is a set of holes that has zero or two holes of every
    /// line, so no jump changes the parity of its pegs. Positions of different classes differ in some
    /// such parity.
    pub fn colourings(&self) -> Vec<Position> {
        let is_free = |hole: &Hole| self.rows.iter().all(|(pivot, _)| pivot != hole);
        let colouring = |free: Hole| {
            let rows = self.rows.iter().filter(|(_, row)| row.contains(free));
            rows.map(|(pivot, _)| *pivot).chain([free]).collect()
        };
        self.board.holes().filter(is_free).map(colouring).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Lattice;
    use crate::testing::{self, CENTRAL, Random};

    #[test]
    fn the_central_game_can_end_only_in_the_centre_or_at_the_end_of_an_arm() {
        let game = testing::problem(CENTRAL, "any", Lattice::Square);
        let holes = Classes::new(game.board()).finishing_holes(game.start());
        let cells: Vec<_> = holes.iter().map(|hole| game.board().cell(hole)).collect();
        assert_eq!(cells, [(3, 0), (0, 3), (3, 3), (6, 3), (3, 6)]);
    }

    #[test]
    fn play_never_leaves_the_class_or_changes_a_colouring() {
        let mut random = Random::new(3);
        for _ in 0..200 {
            let game = random.problem(14);
            let classes = Classes::new(game.board());
            let colourings = classes.colourings();
            for position in testing::reachable(&game) {
                assert_eq!(classes.class_of(position), classes.class_of(game.start()));
                let changed = position ^ game.start();
                assert!(colourings.iter().all(|&c| (c & changed).len().is_multiple_of(2)));
            }
        }
    }
}
