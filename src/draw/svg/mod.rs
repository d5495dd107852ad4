//! Pictures of a position, a solution, a proof and a survey.

mod animation;
pub(super) mod canvas;
mod fewest_moves;
mod hint;

pub use self::fewest_moves::fewest_moves;
pub use self::hint::advice;

use self::canvas::{Fill, Panel, page};
use crate::analyse::{Finish, Survey};
use crate::game::{Position, Problem, Target, positions};
use crate::notation::{Labels, Puzzle, counted, grouped};
use crate::outcome::{Outcome, PagodaProof, Reason, Solution};

/// The start and the target of `puzzle`, as an SVG document.
pub fn puzzle(puzzle: &Puzzle, labels: &Labels) -> String {
    let problem = &puzzle.problem;
    document(puzzle, &labels.target(problem.target()), (None, position(problem, labels)))
}

/// The line or the proof of an `outcome` of `puzzle`, unless it has neither. A line is a board for
/// each move or, if `animated`, one on which it plays in a loop.
pub fn outcome(
    puzzle: &Puzzle,
    outcome: &Outcome,
    labels: &Labels,
    animated: bool,
) -> Option<String> {
    let (problem, target) = (&puzzle.problem, labels.target(puzzle.problem.target()));
    let (line, end) = match outcome {
        Outcome::Solved(line) if reaches_target(problem, line) => (line, target.as_str()),
        Outcome::Solved(line) => (line, "the fewest"),
        Outcome::Unknown(undecided) => {
            (undecided.best.as_ref()?, "the best finish found within the limit")
        }
        Outcome::Impossible(why) => {
            return Some(document(puzzle, &target, proof(problem, why.reason(), labels)));
        }
    };
    let (jumps, moves) = (counted(line.jumps.len(), "jump"), counted(line.moves().count(), "move"));
    let panels = match animated {
        true => vec![animation::panel(labels, problem.start(), &line.jumps)],
        false => steps(problem, line, labels),
    };
    Some(document(puzzle, end, (Some(format!("{jumps} in {moves}")), panels)))
}

/// A map of the finishes for each start of `survey`, up to symmetry.
pub fn survey(survey: &Survey, labels: &Labels) -> String {
    let maps = survey.unique_starts().into_iter().map(|start| finishes(survey, start, labels));
    let (mut panels, mut note) =
        (maps.collect::<Vec<_>>(), "The last peg can stand on the green holes.".to_string());
    match *survey.starts() {
        [start] if survey.vacancy(start).is_none() => {
            panels.insert(0, pegs(labels, start).captioned("Start"))
        }
        _ => note += " A ring marks the vacancy.",
    }
    page(&survey.board().heading(), &[note], &panels)
}

/// A drawing under the heading of `puzzle`, whose game is to reach `end`.
fn document(puzzle: &Puzzle, end: &str, (note, panels): Drawing) -> String {
    let task = format!("From {} to {end}", counted(puzzle.problem.start().len(), "peg"));
    page(&puzzle.heading(), &[task].into_iter().chain(note).collect::<Vec<_>>(), &panels)
}

/// A line for the heading, and the panels.
type Drawing = (Option<String>, Vec<Panel>);

fn reaches_target(problem: &Problem, line: &Solution) -> bool {
    problem.target().is_met_by(positions(problem.start(), &line.jumps)[line.jumps.len()])
}

fn pegs(labels: &Labels, pegs: Position) -> Panel {
    Panel::labelled(labels, |hole| pegs.contains(hole).into())
}

/// The start, with a target of one peg as a ring and a pattern beside it.
fn position(problem: &Problem, labels: &Labels) -> Vec<Panel> {
    let start = pegs(labels, problem.start());
    match problem.target() {
        Target::Pattern(end) if end.len() == 1 => vec![start.ringed(end.iter())],
        Target::Pattern(end) => {
            vec![start.captioned("Start"), pegs(labels, end).captioned("Target")]
        }
        _ => vec![start],
    }
}

/// The position before each move with the move's arrows, and then the end.
fn steps(problem: &Problem, line: &Solution, labels: &Labels) -> Vec<Panel> {
    let (mut position, mut panels) = (problem.start(), Vec::new());
    for (jumps, number) in line.moves().zip(1..) {
        let fill = |hole| match hole {
            _ if hole == jumps[0].from => Fill::Mover,
            _ if jumps.iter().any(|jump| jump.over == hole) => Fill::Taken,
            _ => position.contains(hole).into(),
        };
        let panel = Panel::of(problem.board(), |hole| (fill(hole), String::new()));
        panels
            .push(panel.with_arrows(jumps).captioned(&format!("{number}. {}", labels.line(jumps))));
        position = positions(position, jumps)[jumps.len()];
    }
    panels.push(
        pegs(labels, position).captioned(&format!("{} left", counted(position.len(), "peg"))),
    );
    panels
}

fn proof(problem: &Problem, reason: &Reason, labels: &Labels) -> Drawing {
    let (why, panels) = match reason {
        Reason::Pagoda(pagodas) => {
            let panels = pagodas.iter().flat_map(|pagoda| weighing(problem, pagoda, labels));
            ("no jump raises the sum of the weights under the pegs, yet the end weighs more than the start".into(), panels.collect())
        }
        Reason::Class { .. } => {
            let holes = problem.finishing_holes();
            let mut panels = position(problem, labels);
            if !holes.is_empty()
                && !matches!(problem.target(), Target::Pattern(end) if end.len() > 1)
            {
                let fill = |hole| if holes.contains(hole) { Fill::Good } else { Fill::Empty };
                panels.push(Panel::labelled(labels, fill).captioned("The class allows only these"));
            }
            ("the start and the target lie in different classes".into(), panels)
        }
        Reason::Counts(proof) => {
            let (crux, mut panels) = (proof.crux(), position(problem, labels));
            if !crux.is_empty() {
                let fill = |hole| if crux.contains(hole) { Fill::Taken } else { Fill::Empty };
                panels.push(
                    Panel::labelled(labels, fill).captioned("The proof relies most on these"),
                );
            }
            ("however often each jump is made, no solution has those counts".into(), panels)
        }
        Reason::Search { positions, .. } => {
            let why = format!("a complete search of {} positions", grouped(positions));
            (why + " found no solution", position(problem, labels))
        }
    };
    (Some(format!("Impossible: {why}.")), panels)
}

/// A pagoda's weights under the start, and under the ends that it rules out.
fn weighing(problem: &Problem, pagoda: &PagodaProof, labels: &Labels) -> [Panel; 2] {
    let weighed = |pegs: Position, fill: Fill| {
        let fill = |hole| if pegs.contains(hole) { fill } else { Fill::Empty };
        Panel::of(problem.board(), |hole| (fill(hole), pagoda.weights[hole.index()].to_string()))
    };
    let ends = pagoda.goals.iter().fold(Position::default(), |all, &goal| all | goal);
    let least = pagoda.goals.iter().map(|&goal| pagoda.sum(goal)).min().unwrap_or(0);
    let end = match (problem.target(), pagoda.goals.len()) {
        (Target::Any, 1) => format!("A last peg on {} weighs {least}", labels.holes(ends)),
        (Target::Any, _) => format!("A last peg on any of these weighs {least} or more"),
        _ => format!("The target weighs {least}"),
    };
    let start = format!("The start weighs {}", pagoda.sum(problem.start()));
    [
        weighed(problem.start(), Fill::Peg).captioned(&start),
        weighed(ends, Fill::Good).captioned(&end),
    ]
}

/// Where a game from `start` can end. A single vacancy has a ring.
fn finishes(survey: &Survey, start: Position, labels: &Labels) -> Panel {
    let (board, vacancy) = (survey.board(), survey.vacancy(start));
    let look = |hole| match survey.finish(start, hole) {
        Finish::Solved(_) => (Fill::Good, labels.hole(hole)),
        Finish::Unknown => (Fill::Mover, "?".into()),
        Finish::Impossible(_) => (Fill::Empty, String::new()),
    };
    let count = |fill| board.holes().filter(|&hole| look(hole).0 == fill).count();
    let ends = match (count(Fill::Good), count(Fill::Mover)) {
        (0, 0) => "no finish".into(),
        (1, 0) => "1 finish".into(),
        (found, 0) => format!("{found} finishes"),
        (found, open) => format!("{found} found, {open} unknown"),
    };
    let from = vacancy.map_or(String::new(), |hole| format!("Vacancy {}: ", labels.hole(hole)));
    Panel::of(board, look).ringed(vacancy).captioned(&format!("{from}{ends}"))
}
