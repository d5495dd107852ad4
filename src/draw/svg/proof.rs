//! The picture of why a problem is impossible.

use super::canvas::{Fill, Panel};
use super::{Drawing, position};
use crate::game::{Position, Problem, Target};
use crate::notation::{Labels, grouped};
use crate::outcome::{PagodaProof, Reason};

/// The sentence and the panels for `reason`.
pub fn drawing(problem: &Problem, reason: &Reason, labels: &Labels) -> Drawing {
    let mut panels = position(problem, labels);
    let mut add = |holes: Position, fill: Fill, caption: &str| {
        let fill = |hole| if holes.contains(hole) { fill } else { Fill::Empty };
        panels
            .extend((!holes.is_empty()).then(|| Panel::labelled(labels, fill).captioned(caption)));
    };
    if problem.survivor().is_some() {
        add(problem.survivor_holes(), Fill::Good, "The marked peg can stand only on these");
    }
    let is_one_peg = problem.target().is_one_peg();
    let why = match reason {
        Reason::Class { colourings, .. } if colourings.is_empty() => {
            "the marked peg cannot stand where the game must end".into()
        }
        Reason::Class { colourings, .. } => {
            if is_one_peg {
                add(problem.finishing_holes(), Fill::Good, "The class allows only these");
            }
            panels.extend(colourings.iter().flat_map(|&shaded| colouring(problem, shaded, labels)));
            "the start and the target lie in different classes. Every line of three holes has none or \
             two with a gold ring, so the number of pegs in those stays even or stays odd"
                .into()
        }
        Reason::Pagoda(pagodas) => {
            if is_one_peg && problem.target().holes().is_none_or(|holes| holes.len() > 1) {
                add(problem.finishing_holes(), Fill::Good, "The class allows only these");
            }
            // The weighings show the start and the end; what else the proof rests on follows them.
            let shown = position(problem, labels).len();
            panels.splice(..shown, pagodas.iter().flat_map(|one| weighing(problem, one, labels)));
            "no jump raises the sum of the weights under the pegs, yet the end weighs more than the start"
                .into()
        }
        Reason::Counts(proof) => {
            add(proof.crux(), Fill::Taken, "The proof relies most on these");
            "however often each jump is made, no solution has those counts".into()
        }
        Reason::Search { positions, takes_survivor, .. } => {
            let found = if *takes_survivor { "that spares the marked peg" } else { "" };
            let positions = grouped(positions);
            format!("a complete search of {positions} positions found no solution {found}")
        }
    };
    (Some(format!("Impossible: {}.", why.trim_end())), panels)
}

/// The start with rings on the `shaded` holes, and likewise a pattern of several pegs.
fn colouring(problem: &Problem, shaded: Position, labels: &Labels) -> Vec<Panel> {
    let is_odd = |pegs: Position| (pegs & shaded).len() % 2 == 1;
    let counted = |name: &str, pegs: Position| {
        let (count, parity) = ((pegs & shaded).len(), if is_odd(pegs) { "odd" } else { "even" });
        let panel = super::pegs(labels, pegs).circled("shaded", shaded.iter());
        panel.captioned(&format!("{name}: {count} in gold, {parity}"))
    };
    let start = counted("Start", problem.start());
    match problem.target() {
        Target::Pattern(pegs) if pegs.len() > 1 => vec![start, counted("Target", pegs)],
        _ if is_odd(problem.start()) => vec![start.captioned("The last peg: in gold")],
        _ => vec![start.captioned("The last peg: not in gold")],
    }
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
        (Target::Pattern(_), _) => format!("The target weighs {least}"),
        (Target::Reach(_), _) => {
            format!("The holes to reach weigh {least}, and no other is below 0")
        }
        (_, 1) => format!("A last peg on {} weighs {least}", labels.holes(ends)),
        _ => format!("A last peg on any of these weighs {least} or more"),
    };
    let start = format!("The start weighs {}", pagoda.sum(problem.start()));
    [
        weighed(problem.start(), Fill::Peg).with_survivor(problem.survivor()).captioned(&start),
        weighed(ends, Fill::Good).captioned(&end),
    ]
}
