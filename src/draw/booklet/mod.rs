//! A booklet to print, as one HTML file: the rules, the puzzles in rising order, and the answers.

mod figure;
mod rules;

use self::figure::{Grid, figure};
use super::svg::canvas::Panel;
use crate::analyse::generate::{Difficulty, Generated};
use crate::error::{Result, bail};
use crate::game::{Board, Problem, Target, moves, positions};
use crate::notation::{Labels, Notation, counted, grouped, printable};

/// Gives the labels of a board.
type Labelling<'a> = &'a dyn Fn(&Board) -> Labels;

/// Puzzles to be printed together on A4 or Letter.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Booklet {
    /// The booklet's title. The default is `Peg solitaire puzzles`.
    pub title: Option<String>,
    /// A sentence on where the booklet comes from.
    pub source: Option<String>,
    puzzles: Vec<(String, Generated)>,
}

impl Booklet {
    /// The most puzzles that it holds. On the largest board they make a file of about 50 MB.
    pub const MAX_PUZZLES: usize = 1000;

    /// Adds `puzzle` in its place by difficulty. Its `name` is printed small, with the answer. This fails if the
    /// booklet is full.
    pub fn add(&mut self, name: impl Into<String>, puzzle: Generated) -> Result<()> {
        puzzle.problem.board().require_lattice("a booklet")?;
        if self.puzzles.len() == Self::MAX_PUZZLES {
            bail!("a booklet holds at most {} puzzles", grouped(Self::MAX_PUZZLES));
        }
        let is_easier = |(_, other): &(_, Generated)| other.chance.value() >= puzzle.chance.value();
        self.puzzles.insert(self.puzzles.partition_point(is_easier), (name.into(), puzzle));
        Ok(())
    }

    /// Returns the puzzles with their names, the easiest first.
    pub fn puzzles(&self) -> impl Iterator<Item = (&str, &Generated)> {
        self.puzzles.iter().map(|(name, puzzle)| (name.as_str(), puzzle))
    }

    /// The document, which needs no other file. Puzzles on the board of `labels` get those labels, and others get cells.
    pub fn to_html(&self, labels: &Labels) -> String {
        self.to_html_with(&|board| match board == labels.board() {
            true => labels.clone(),
            false => Labels::new(board, Notation::Cells),
        })
    }

    /// Like [`to_html`](Self::to_html), but `labels` gives the labels of each board.
    pub fn to_html_with(&self, labels: &dyn Fn(&Board) -> Labels) -> String {
        let title = text(self.title.as_deref().unwrap_or("Peg solitaire puzzles"));
        let parts = self.problems().next().map(|first| {
            [self.opening(first, labels), self.pages(labels), self.answers(labels)].concat()
        });
        let (style, parts) = (include_str!("print.css"), parts.unwrap_or_default());
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
             <style>\n{style}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{parts}</body>\n</html>\n"
        )
    }

    fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.puzzles.iter().map(|(_, puzzle)| &puzzle.problem)
    }

    /// Whether all puzzles are alike in what `part` returns.
    fn share<'a, T: PartialEq>(&'a self, part: impl Fn(&'a Problem) -> T) -> bool {
        self.problems().zip(self.problems().skip(1)).all(|(one, next)| part(one) == part(next))
    }

    /// What follows the title on the first page.
    fn opening(&self, first: &Problem, labels: Labelling) -> String {
        let numbers = |&(_, grade): &(&str, Difficulty)| {
            let numbered = self.puzzles().zip(1..);
            let mut own = numbered.filter(|((_, puzzle), _)| puzzle.chance.difficulty() == grade);
            let (first, grade) = (own.next()?.1, heading(grade));
            let to = own.last().map(|(_, last)| format!("–{last}")).unwrap_or_default();
            Some(format!("{grade}: {first}{to}"))
        };
        let grades: Vec<_> = Difficulty::ALL.iter().filter_map(numbers).collect();
        let (is_one_board, labels) = (self.share(Problem::board), &labels(first.board()));
        let lattice = self.share(|it| it.board().lattice()).then(|| first.board().lattice());
        let is_one_goal = is_one_board
            && self.share(|it| (it.target(), it.survivor()))
            && first.has_listed_goals();
        format!(
            "<p class=\"lead\">{}: {}<br>{}</p>\n{}<p class=\"note\">{}</p>\n",
            if is_one_board { first.board().heading() } else { "Various boards".into() },
            counted(self.puzzles.len(), "puzzle"),
            grades.join(" · "),
            rules::rules(lattice, is_one_goal.then(|| first.target()), labels),
            text(self.source.as_deref().unwrap_or_default()),
        )
    }

    /// Returns the pages of puzzles, with as many on each page as fit.
    fn pages(&self, labels: Labelling) -> String {
        let is_one_lattice = self.share(|it| it.board().lattice());
        let task = |problem: &Problem| {
            let (board, pegs) = (problem.board(), counted(problem.start().len(), "peg"));
            let (labels, name) = (labels(board), board.lattice().name());
            let mut lines = vec![format!("{pegs}. {}", goal(problem.target(), &labels))];
            lines.extend(
                problem
                    .survivor()
                    .map(|hole| format!("The peg on {} must be the last.", labels.hole(hole))),
            );
            lines.extend((!is_one_lattice).then(|| format!("Jumps: {name}.")));
            lines
        };
        let sizes = self.problems().map(|it| Panel::new(it.board()).size);
        let largest =
            sizes.fold((0f64, 0f64), |most, size| (most.0.max(size.0), most.1.max(size.1)));
        let grid = Grid::for_boards_of(
            largest,
            self.problems().map(|it| task(it).len()).max().unwrap_or(1),
        );
        let card = |((_, Generated { problem, chance, .. }), number): ((_, &Generated), usize)| {
            let (start, rings) = (problem.start(), problem.target().holes().unwrap_or_default());
            let panel =
                Panel::labelled(&labels(problem.board()), |hole| start.contains(hole).into());
            format!(
                "<div class=\"puzzle\" id=\"puzzle-{number}\">\
                 <h3><a href=\"#answer-{number}\">{number}. {}</a></h3><p>{}</p>{}</div>\n",
                heading(chance.difficulty()),
                task(problem).join("<br>"),
                figure(&panel.ringed(rings.iter()), grid.scale),
            )
        };
        let cards: Vec<_> = self.puzzles().zip(1..).map(card).collect();
        let page = |cards: &[String]| {
            let (across, cards) = (grid.across, cards.concat());
            format!("<section class=\"puzzles\" style=\"--across:{across}\">\n{cards}</section>\n")
        };
        cards.chunks(grid.across * grid.down).map(page).collect()
    }

    fn answers(&self, labels: Labelling) -> String {
        let answer = |((name, puzzle), number): ((&str, &Generated), usize)| {
            let Generated { problem, solution, chance, unique } = puzzle;
            let labels = labels(problem.board());
            let only = match unique {
                false => "",
                true if problem.symmetries(&problem.goals()).len() == 1 => {
                    " This is the only solution."
                }
                true => " This is the only solution, but for turning or mirroring it.",
            };
            let line: Vec<_> = labels.moves(solution).iter().map(|one| text(one)).collect();
            let end = positions(problem.start(), solution)[solution.len()];
            let last = (end.len() == 1).then(|| format!(", ending on {}", labels.holes(end)));
            format!(
                "<div class=\"answer\" id=\"answer-{number}\">\
                 <h3><a href=\"#puzzle-{number}\">{number}.</a></h3>\
                 <p class=\"line\"><span>{}</span></p>\
                 <p class=\"note\">{} in {}{}.{only} {} <i>{}</i></p></div>\n",
                line.join(",</span> <span>"),
                counted(solution.len(), "jump"),
                counted(moves(solution).count(), "move"),
                last.unwrap_or_default(),
                chance.in_words(),
                text(name),
            )
        };
        let answers: String = self.puzzles().zip(1..).map(answer).collect();
        let others = match self.puzzles().filter(|(_, puzzle)| puzzle.unique).count() {
            0 => " Other solutions may work too.",
            unique if unique < self.puzzles.len() => {
                " Unless an answer is called the only solution, others may work too."
            }
            _ => "",
        };
        format!(
            "<section class=\"answers\">\n<h2>Answers</h2>\n<p>Each move gives the hole that a peg \
             starts from, and then each hole that it lands in. Take off every peg that it jumps over. \
             Jumps that share no hole may be played in another order.{others}</p>\n{answers}</section>\n"
        )
    }
}

/// The goal, in a few words that stand over each puzzle.
fn goal(target: Target, labels: &Labels) -> String {
    match target.holes() {
        None => "Leave one, anywhere.".into(),
        _ if matches!(target, Target::Reach(_)) => "Fill every ring.".into(),
        _ if matches!(target, Target::Clear(_)) => "Empty every ring.".into(),
        Some(holes) if holes.len() == 1 => format!("Leave one, on {}.", labels.holes(holes)),
        Some(_) if target.pegs() == 1 => "Leave one, in any ring.".into(),
        Some(_) => "Leave one in each ring.".into(),
    }
}

fn heading(grade: Difficulty) -> String {
    let (initial, rest) = grade.name().split_at(1);
    initial.to_ascii_uppercase() + rest
}

/// Escapes `words` for use as the content of an HTML element, where only `&` and `<` can begin markup.
fn text(words: &str) -> String {
    printable(words).replace('&', "&amp;").replace('<', "&lt;")
}
