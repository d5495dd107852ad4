//! A play, set out move by move and stage by stage for showing it.

use pegsolve::analyse::teach::{self, Lesson};
use pegsolve::draw::lesson::{changes, heading};
use pegsolve::notation::Labels;
use pegsolve::{Problem, Solution};
use serde::Serialize;
use tsify::Tsify;

use crate::game::{Jump, labels, named};

#[derive(Serialize, Tsify)]
pub struct Line {
    jumps: Vec<Jump>,
    /// Each run of jumps by one peg: `75→73→53`.
    moves: Vec<String>,
    pegs_left: usize,
    /// Whether it is proved that no play is better, by the measure that was asked for.
    optimal: bool,
    /// The parts of a lesson, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    stages: Option<Vec<Stage>>,
}

/// A package, or a few jumps in one region.
#[derive(Serialize, Tsify)]
pub struct Stage {
    /// `6-purge on the left`.
    heading: String,
    /// What it clears and what it needs, in words.
    changes: String,
    /// Its moves, written as those of the whole play are.
    moves: Vec<String>,
    /// The holes that it empties.
    block: Vec<String>,
    /// The holes that it uses and leaves as they were.
    catalyst: Vec<String>,
}

impl Line {
    pub fn of(problem: &Problem, Solution { jumps, optimal, .. }: &Solution) -> Self {
        let labels = &labels(problem.board());
        let (moves, pegs_left) = (labels.moves(jumps), problem.start().len() - jumps.len());
        Self { jumps: Jump::all(jumps, labels), moves, pegs_left, optimal: *optimal, stages: None }
    }

    pub fn of_lesson(problem: &Problem, lesson: &Lesson) -> Self {
        let labels = &labels(problem.board());
        let stages = lesson.stages.iter().map(|stage| Stage::of(stage, labels)).collect();
        Self { stages: Some(stages), ..Self::of(problem, &lesson.solution) }
    }
}

impl Stage {
    fn of(stage: &teach::Stage, labels: &Labels) -> Self {
        let (pegs, empty) = stage.catalyst();
        Self {
            heading: heading(stage, labels.board()),
            changes: changes(stage, labels).join(" "),
            moves: labels.moves(&stage.jumps),
            block: named(stage.block(), labels),
            catalyst: named(pegs | empty, labels),
        }
    }
}
