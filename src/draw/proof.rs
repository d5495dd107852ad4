//! Why a problem is impossible, in the words and figures that the terminal, pictures and the page all show.

use crate::game::{Direction, Position, Problem, Target};
use crate::notation::{Labels, counted, grouped};
use crate::outcome::{PagodaProof, Reason};

/// A [`Reason`] for people.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// A summary for the heading of a picture, which begins with `Impossible:`.
    pub sentence: String,
    /// The boards that the argument speaks of, each with its caption.
    pub figures: Vec<(Figure, String)>,
    /// The argument in full, broken into lines for a terminal, and without its last full stop.
    pub argument: String,
    /// A sentence to put after the figures, if there is one.
    pub conclusion: Option<String>,
}

/// What one board of an [`Explanation`] shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// The only holes where a peg can end. The words list them too.
    Allowed(Position),
    /// The marked holes on which the proof relies most.
    Crux(Position),
    /// The pegs of the start or the target, and the marked holes of a colouring.
    Colouring(Position, Position),
    /// The pegs of the start, and the weight of each hole.
    WeighedStart(Position, Vec<i32>),
    /// The holes of the final positions that outweigh the start, and the same weights.
    WeighedEnd(Position, Vec<i32>),
}

/// Explains the `reason` for which `problem` is impossible, for a picture that marks holes in gold.
pub fn explain(problem: &Problem, reason: &Reason, labels: &Labels) -> Explanation {
    explain_with_mark(problem, reason, labels, "gold")
}

/// Explains the `reason` for which `problem` is impossible. `mark` is the word or sign for the marked holes.
#[doc(hidden)]
pub fn explain_with_mark(
    problem: &Problem,
    reason: &Reason,
    labels: &Labels,
    mark: &str,
) -> Explanation {
    let (mut argument, mut figures, mut conclusion) = (String::new(), Vec::new(), None);
    if let Some(hole) = problem.survivor() {
        let (hole, holes) = (labels.hole(hole), labels.holes(problem.survivor_holes()));
        argument += &format!(
            "The peg from {hole} moves two holes at a time, so it can only stand on {holes}.\n"
        );
    }
    let summary = match reason {
        Reason::Class { colourings } if colourings.is_empty() => {
            argument += "The game may not end on any of those";
            "the marked peg cannot stand where the game must end".into()
        }
        Reason::Class { colourings } => {
            argument += &format!(
                "The start and the target lie in different classes. A jump changes three holes in a line,\n\
                 and every such line has none or two of the holes marked {mark}. So if the number of pegs\n\
                 on them is even it stays even, and if it is odd it stays odd"
            );
            figures.extend(colourings.iter().flat_map(|&marked| colouring(problem, marked, mark)));
            let (sentence, figure) = finishes(problem, labels);
            figures.extend(figure);
            conclusion = Some(sentence);
            "the start and the target lie in different classes. Every line of three holes has none or \
             two with a gold ring, so the number of pegs in those stays even or stays odd"
                .into()
        }
        Reason::Pagoda(pagodas) => {
            figures.extend(pagodas.iter().flat_map(|pagoda| weighing(problem, pagoda, labels)));
            // With a choice of last holes, the pagodas rule out only those that the class test left.
            if matches!(problem.target(), Target::Any | Target::FinishOn(_)) {
                let (sentence, figure) = finishes(problem, labels);
                argument += &format!("{sentence}\n");
                figures.extend(figure);
            }
            argument += "Give each hole the weight below (a pagoda). No jump lands on more weight than it\n\
                         takes up, so the total weight of the pegs can never rise";
            "no jump raises the sum of the weights under the pegs, yet the end weighs more than the start"
                .into()
        }
        Reason::Counts(proof) => {
            argument += &format!(
                "Count how often each jump is made. Each hole must lose or gain just the right number of pegs,\n\
                 and a region can be cleared only by jumps that leave it. No counts that do both can be played.\n\
                 The proof has {}",
                counted(proof.cases(), "case")
            );
            let caption = format!("The regions that it relies on most are marked {mark}");
            let crux = proof.crux();
            figures.extend((!crux.is_empty()).then_some((Figure::Crux(crux), caption)));
            "however often each jump is made, no solution has those counts".into()
        }
        Reason::Search { positions, direction, takes_survivor } => {
            let from = match direction {
                Direction::Forward => "forwards from the start",
                Direction::Backward => "backwards from the target",
            };
            let (way, kind) = match takes_survivor {
                true => ("that spares it", " that spares the marked peg"),
                false => ("through", ""),
            };
            let size = counted(*positions as usize, "position");
            argument +=
                &format!("A complete search, {from}, found no way {way}.\nIt went through {size}");
            let plural = if *positions == 1 { "" } else { "s" };
            format!(
                "a complete search of {} position{plural} found no solution{kind}",
                grouped(positions)
            )
        }
    };
    if problem.survivor().is_some() {
        let caption = "The marked peg can stand only on these";
        figures.push((Figure::Allowed(problem.survivor_holes()), caption.into()));
    }
    Explanation { sentence: format!("Impossible: {summary}."), figures, argument, conclusion }
}

/// Says where the class test lets a last peg stand, and shows those holes if the game must end with one peg.
fn finishes(problem: &Problem, labels: &Labels) -> (String, Option<(Figure, String)>) {
    let allowed = problem.finishing_holes();
    if allowed.is_empty() {
        return ("From this start there is no hole where a last peg could stand.".into(), None);
    }
    let holes = labels.holes(allowed);
    let figure = (Figure::Allowed(allowed), "The class allows only these".to_owned());
    let sentence = format!("From this start a last peg could stand only on {holes}.");
    (sentence, problem.target().is_one_peg().then_some(figure))
}

/// Shows that the start and the target differ in whether an even number of pegs stands on the `marked` holes.
fn colouring(problem: &Problem, marked: Position, mark: &str) -> Vec<(Figure, String)> {
    let is_even = |pegs: Position| (pegs & marked).len().is_multiple_of(2);
    let figure = |heading: &str, pegs: Position| {
        let (count, parity) = ((pegs & marked).len(), if is_even(pegs) { "even" } else { "odd" });
        (Figure::Colouring(pegs, marked), format!("{heading}: {count}, {parity}"))
    };
    let (start, caption) = figure(&format!("Pegs on {mark} at the start"), problem.start());
    match problem.target() {
        Target::Pattern(pegs) => vec![(start, caption), figure("In the target", pegs)],
        _ => {
            let not = if is_even(problem.start()) { "not " } else { "" };
            vec![(start, format!("{caption}\nThe last peg: {not}on {mark}"))]
        }
    }
}

/// Shows a pagoda's weights under the start, and under the final positions that it rules out.
fn weighing(problem: &Problem, pagoda: &PagodaProof, labels: &Labels) -> [(Figure, String); 2] {
    let ends = pagoda.goals.iter().flat_map(|goal| goal.iter()).collect();
    let least = pagoda.goals.iter().map(|&goal| pagoda.sum(goal)).min().unwrap_or(0);
    let end = match problem.target() {
        Target::Pattern(_) => format!("The target weighs {least}"),
        Target::Reach(_) => {
            format!("The holes to reach weigh {least}, and no other hole is below 0")
        }
        Target::Clear(_) => "An end weighs at least 0: only holes to clear are below 0".into(),
        _ => format!("A last peg on {} weighs at least {least}", labels.holes(ends)),
    };
    let start = format!("The start weighs {}", pagoda.sum(problem.start()));
    [
        (Figure::WeighedStart(problem.start(), pagoda.weights.clone()), start),
        (Figure::WeighedEnd(ends, pagoda.weights.clone()), end),
    ]
}
