//! Cuts a line into stages.

use super::packages::{LONGEST, Packages};
use super::{Stage, StageKind};
use crate::game::{Board, Jump, Position, moves, positions};

// What a lesson costs to learn. A package of any size is one thing to remember, and a run is one
// thing and then each of its jumps. So a 3-purge is worth breaking a run for, and a 2-purge is not.

pub const STAGE: i32 = 4;
pub const PLAIN_JUMP: i32 = 3;
/// For a cut in the middle of a move, unless it is to make a package.
const BROKEN_MOVE: i32 = 2;

/// A run has no more jumps than this, unless it is one move.
const LONGEST_RUN: usize = LONGEST;
/// No two pegs that a run takes are farther apart: the diagonal of a block of four by three.
const REGION: f64 = 3.7;

/// The cheapest stages for `line`, which stays in its order, and their cost.
pub fn cut(
    board: &Board,
    start: Position,
    line: &[Jump],
    packages: &Packages,
) -> (i32, Vec<Stage>) {
    let positions = positions(start, line);
    // By number of jumps played: the least cost so far, and where its last stage begins.
    let mut best = vec![(0, 0, StageKind::Run)];
    for end in 1..=line.len() {
        let way = |begin: usize| {
            let (jumps, before, after) = (&line[begin..end], positions[begin], positions[end]);
            let is_broken = begin > 0 && line[begin - 1].to == line[begin].from;
            let (kind, cost) = match packages.kind(before ^ after) {
                Some(kind) if before & after == after => (kind, 0),
                _ => {
                    let cost = PLAIN_JUMP * jumps.len() as i32 + BROKEN_MOVE * i32::from(is_broken);
                    (run(board, jumps)?, cost)
                }
            };
            Some((best[begin].0 + STAGE + cost, begin, kind))
        };
        let cheapest = (0..end).filter_map(way).min_by_key(|way| way.0);
        best.push(cheapest.expect("one jump is a stage"));
    }
    let (mut stages, mut end) = (Vec::new(), line.len());
    while end > 0 {
        let (_, begin, kind) = best[end];
        stages.push(Stage { kind, before: positions[begin], jumps: line[begin..end].to_vec() });
        end = begin;
    }
    stages.reverse();
    (best[line.len()].0, stages)
}

/// What `jumps` that are no package are called, if they can be one stage.
fn run(board: &Board, jumps: &[Jump]) -> Option<StageKind> {
    let are_near = |a: &Jump, b: &Jump| {
        let (a, b) = (board.point(a.over), board.point(b.over));
        (a.0 - b.0).hypot(a.1 - b.1) <= REGION
    };
    match jumps.len() {
        1 => Some(StageKind::Jump),
        _ if moves(jumps).nth(1).is_none() => Some(StageKind::Sweep),
        2..=LONGEST_RUN if jumps.iter().all(|a| jumps.iter().all(|b| are_near(a, b))) => {
            Some(StageKind::Run)
        }
        _ => None,
    }
}
