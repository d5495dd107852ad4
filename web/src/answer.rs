//! Answers on their way to JavaScript. Each has the keys of the command line's JSON, and some add what a
//! page needs to show them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use js_sys::{Function, JSON};
use pegsolve::notation::Puzzle;
use pegsolve::report::Report;
use pegsolve::request::{HintAnswer, HintReport, Objective, SolveAnswer};
use pegsolve::{Limits, Monitor, Outcome, Problem};
use serde::Serialize;
use serde_with::skip_serializing_none;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::SOLVER;
use crate::failure::{Failure, Result};
use crate::game::labels;
use crate::line::Line;
use crate::proof::Proof;

#[skip_serializing_none]
#[derive(Serialize, Tsify)]
pub struct Answer {
    #[serde(flatten)]
    report: Report,
    /// Why the problem is impossible.
    proof: Option<Proof>,
    /// The `jumps` again, set out for showing them.
    line: Option<Line>,
}

#[skip_serializing_none]
#[derive(Serialize, Tsify)]
pub struct Advice {
    #[serde(flatten)]
    report: HintReport,
    /// Where the game was lost, if it is lost and a jump has been played.
    loss: Option<Loss>,
}

#[skip_serializing_none]
#[derive(Serialize, Tsify)]
pub struct Loss {
    /// A sentence such as `Jump 4, 34→54, lost the game; 42→44 would have won.`
    sentence: String,
    /// The most jumps after which it is known that the game could still be won.
    winnable_after: Option<usize>,
}

impl Answer {
    pub fn of(problem: &Problem, answer: SolveAnswer) -> Self {
        let SolveAnswer { mut report, outcome, lesson, .. } = answer;
        let (mut proof, mut line) = (None, lesson.map(|lesson| Line::of_lesson(problem, &lesson)));
        match outcome {
            Outcome::Solved(solution) => line = line.or_else(|| Some(Line::of(problem, &solution))),
            Outcome::Unknown(undecided) => {
                line = undecided.best.map(|best| Line::of(problem, &best))
            }
            Outcome::Impossible(why) => {
                proof = report.proof.take().map(|report| Proof::of(report, problem, &why));
            }
        }
        Self { report, proof, line }
    }
}

impl Advice {
    pub fn of(puzzle: &Puzzle, HintAnswer { report, advice, .. }: HintAnswer) -> Self {
        let loss = advice.loss.map(|loss| Loss {
            sentence: loss.in_words(&puzzle.played, &labels(puzzle.problem.board())),
            winnable_after: report.winnable_after,
        });
        Self { report, loss }
    }
}

pub fn to_js(value: &impl Serialize) -> Result<JsValue> {
    JSON::parse(&serde_json::to_string(value).map_err(Failure::invalid)?).map_err(Failure)
}

/// Runs a `search` of `puzzle`, and passes its progress to `listener`. If the listener throws, the search is
/// stopped and the exception goes on to the caller.
///
/// Unless the `objective` has a goal of its own, a play that misses the target belongs to the best try of a
/// lost game, and is left out.
pub fn with_progress<T>(
    puzzle: &Puzzle,
    objective: Objective,
    listener: Option<Function>,
    mut limits: Limits,
    search: impl FnOnce(&Limits) -> T,
) -> Result<T> {
    let (throw, thrown) = mpsc::channel();
    if let Some(listener) = listener {
        let (puzzle, stop) = (puzzle.clone(), Arc::new(AtomicBool::new(false)));
        limits.monitor = Monitor::stopped_by(Arc::clone(&stop));
        limits.monitor.listen(move |status| {
            let call = |progress| listener.call1(&JsValue::NULL, &progress).map_err(Failure);
            let problem = &puzzle.problem;
            let wins =
                |jumps| problem.replay(jumps).is_ok_and(|end| problem.target().is_met_by(end));
            if !stop.load(Relaxed)
                && (objective.own_goal().is_some() || status.best.as_deref().is_none_or(wins))
                && let Err(failure) = to_js(&SOLVER.progress(&puzzle, status)).and_then(call)
            {
                stop.store(true, Relaxed);
                let _ = throw.send(failure);
            }
        });
    }
    let found = search(&limits);
    thrown.try_recv().map_or(Ok(found), Err)
}
