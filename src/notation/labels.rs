//! The names of holes: `46`, `10:4`, `d2`, `5`, `(1,3)`, `e`, or the names that a board with no lattice gives them.

use super::scheme::{Form, Notation};
use super::text::{quoted, tidy};
use crate::error::{Choice, Error, Result, Term, bail, message};
use crate::game::{Board, Hole, Jump, Lattice, Position, Problem, Target, moves};

/// Writes and reads the labels of one board.
#[derive(Clone, Debug)]
pub struct Labels {
    board: Board,
    pub(super) form: Form,
    /// The label of each hole. Empty unless the notation is `Letters` or `Card`.
    names: Vec<String>,
    arrow: &'static str,
}

impl Board {
    /// Reads a list of holes, written as cells (`13, 15`) or algebraically (`a5 a3`).
    pub fn read_cells(&self, list: &str) -> Result<Position> {
        Labels::new(self, Notation::Cells).read_list(list, "pegs")
    }

    /// The label of `hole`, such as `46`.
    pub fn label(&self, hole: Hole) -> String {
        Labels::new(self, Notation::Cells).hole(hole)
    }

    /// Writes `jumps` move by move: `46→44, 75→73→53`.
    pub fn write_moves(&self, jumps: &[Jump]) -> String {
        Labels::new(self, Notation::Cells).line(jumps)
    }
}

impl Labels {
    /// Labels that join the holes of a move with `→`.
    pub fn new(board: &Board, notation: Notation) -> Self {
        let names = notation.names(board);
        let form = match if names.is_some() { notation.form() } else { Form::Cells } {
            _ if board.lattice() == Lattice::None => Form::Name,
            Form::Cells if board.lattice() == Lattice::Triangular => Form::Number { first: 1 },
            form => form,
        };
        Self { board: board.clone(), form, names: names.unwrap_or_default(), arrow: "→" }
    }

    /// The same labels, but with `-` between the holes of a move.
    pub fn ascii(self) -> Self {
        Self { arrow: "-", ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The label of `hole`, such as `46`.
    pub fn hole(&self, hole: Hole) -> String {
        let (x, y) = self.board.cell(hole);
        match self.form {
            Form::Number { first } => (hole.index() as i32 + first).to_string(),
            Form::Letter | Form::Card | Form::Name => self.names()[hole.index()].clone(),
            Form::Pair { row_first: true, .. } => format!("({},{})", self.row(y), self.column(x)),
            Form::Pair { .. } => format!("({},{})", self.column(x), self.row(y)),
            Form::Cells if self.needs_colon() => format!("{}:{}", self.column(x), self.row(y)),
            Form::Cells | Form::Algebraic { .. } => self.column(x) + &self.row(y),
        }
    }

    fn names(&self) -> &[String] {
        self.board.network().map_or(&self.names, |network| &network.names)
    }

    /// The labels of `holes` as a list: `13, 15`.
    pub fn holes(&self, holes: Position) -> String {
        holes.iter().map(|hole| self.hole(hole)).collect::<Vec<_>>().join(", ")
    }

    /// The labels of `holes` as the value of a key: `13,15`.
    pub(super) fn list(&self, holes: Position) -> String {
        self.holes(holes).replace(' ', "")
    }

    /// Writes one jump: `46→44`. With no lattice it has its middle too: `0→(1)→2`.
    pub fn jump(&self, jump: Jump) -> String {
        self.line(&[jump])
    }

    /// Groups `jumps` into moves, and writes each one: `75→73→53`.
    pub fn moves(&self, jumps: &[Jump]) -> Vec<String> {
        let written = |jumps: &[Jump]| {
            let mut parts = vec![self.hole(jumps[0].from)];
            for jump in jumps {
                parts.extend(
                    (self.form == Form::Name).then(|| format!("({})", self.hole(jump.over))),
                );
                parts.push(self.hole(jump.to));
            }
            parts.join(self.arrow)
        };
        moves(jumps).map(written).collect()
    }

    /// Writes a play in the form that [`read_line`](Self::read_line) reads: `46→44, 75→73→53`.
    pub fn line(&self, jumps: &[Jump]) -> String {
        self.moves(jumps).join(", ")
    }

    /// The two ends of each jump, as JSON results have them.
    pub fn pairs(&self, jumps: &[Jump]) -> Vec<[String; 2]> {
        jumps.iter().map(|jump| [self.hole(jump.from), self.hole(jump.to)]).collect()
    }

    /// The hole that each jump passes over, if the board has no lattice. The ends alone may then not tell it.
    pub fn middles(&self, jumps: &[Jump]) -> Option<Vec<String>> {
        (self.form == Form::Name).then(|| jumps.iter().map(|jump| self.hole(jump.over)).collect())
    }

    /// Describes `target`, as in `one peg on 44`.
    pub fn target(&self, target: Target) -> String {
        match target {
            Target::Pattern(pegs) if pegs.len() == 1 => format!("one peg on {}", self.holes(pegs)),
            Target::Pattern(pegs) => format!("a pattern of {} pegs", pegs.len()),
            Target::Any => "one peg anywhere".into(),
            Target::FinishOn(holes) if holes.len() == 1 => self.target(Target::Pattern(holes)),
            Target::FinishOn(holes) => format!("one peg on any of {}", self.holes(holes)),
            Target::Reach(holes) => {
                let each = if holes.len() == 1 { "" } else { "each of " };
                format!("a peg on {each}{}, whatever else is left", self.holes(holes))
            }
            Target::Clear(holes) => {
                format!("no peg on {}, whatever else is left", self.holes(holes))
            }
        }
    }

    /// The [`target`](Self::target) of `problem`, with its survivor: `one peg on 44, the one from 46`.
    pub fn goal(&self, problem: &Problem) -> String {
        let survivor = problem.survivor().map(|hole| format!(", the one from {}", self.hole(hole)));
        self.target(problem.target()) + &survivor.unwrap_or_default()
    }

    /// Whether each label is made of a column and a row, so that a drawing can have *rulers*: the names
    /// of the columns and rows along its edges.
    pub fn has_rulers(&self) -> bool {
        !matches!(self.form, Form::Number { .. } | Form::Letter | Form::Card | Form::Name)
            && self.board.lattice() != Lattice::Triangular
    }

    /// The labels with which to read `label`: algebraic or chess labels if it looks like one, and
    /// otherwise these, with cells in place of algebraic or chess labels.
    pub(super) fn like(&self, label: &str) -> Self {
        match (matches!(self.form, Form::Algebraic { .. }), is_algebraic(label)) {
            (false, true) => Self::new(&self.board, Notation::Algebraic),
            (true, false) => Self::new(&self.board, Notation::Cells),
            _ => self.clone(),
        }
    }

    /// The hole that `label` names.
    pub(super) fn read(&self, label: &str) -> Result<Hole> {
        self.find(label).ok_or_else(|| {
            if self.form == Form::Name {
                let (names, label) = (self.names(), label.chars().take(100).collect::<String>());
                let advice = match names
                    .iter()
                    .find(|name| name.to_lowercase() == label.to_lowercase())
                {
                    Some(name) => format!("; did you mean `{name}`?"),
                    None => {
                        format!(", whose names run from {} to {}", names[0], names[names.len() - 1])
                    }
                };
                return Error::new(quoted(&label) + " is not a hole of this board" + &advice);
            }
            let last = self.board.holes().last().into_iter();
            let [own, algebraic] = [self.like(""), self.like("a1")].map(|labels| {
                let ends = self.board.holes().take(1).chain(last.clone());
                ends.map(|hole| labels.hole(hole)).collect::<Vec<_>>().join(" to ")
            });
            let label = quoted(label);
            Error::new(format!(
                "{label} is not a hole of this board, whose labels run from {own}, or {algebraic}"
            ))
        })
    }

    /// Reads `list`, the value of `key`, with any usual separator. If it is not valid in this notation,
    /// it may be in cells, or be pairs without their commas.
    pub(super) fn read_list(&self, list: &str, key: &'static str) -> Result<Position> {
        if self.form == Form::Name {
            // A vertex that was stated as the tuple `(0, 1)` is named `0:1`.
            let joined = list.split([')', ']']).map(|tuple| words(tuple).join(":"));
            let as_tuples = || self.read_own(&Vec::from_iter(joined).join(" ")).ok();
            return self
                .read_own(list)
                .or_else(|error| as_tuples().filter(|_| list.contains([')', ']'])).ok_or(error));
        }
        let error = match self.read_own(list) {
            Err(error) => error,
            Ok(holes) => return self.unless_coordinates(list, key, holes),
        };
        let read_in = |notation| Self::new(&self.board, notation).read_own(list).ok();
        let as_pairs = words(list).iter().map(|word| self.find(word)).collect::<Option<Position>>();
        let as_pairs =
            as_pairs.filter(|holes| !holes.is_empty() && holes.len() == words(list).len());
        match (read_in(Notation::Cells), as_pairs) {
            // The cell of the centre, such as 44, is known well enough to mean it in every notation.
            (Some(cells), Some(pairs))
                if Some(cells) != self.board.centre().map(Position::from) =>
            {
                let readings = [(pairs, "they are pairs"), (cells, "they are cells")];
                self.only_reading(&readings, key, quoted(list) + " may be pairs or cells")
            }
            (Some(holes), _) | (_, Some(holes)) => self.unless_coordinates(list, key, holes),
            _ if Notation::ALL.iter().any(|&(_, other)| read_in(other).is_some()) => {
                let advice = message!["; for other labels, see ", Term::Key("notation")];
                Err(error.reworded(|cause| message![cause, advice]))
            }
            _ => Err(error),
        }
    }

    /// Returns the `holes` that `list` names one by one, unless it may as well give their rows and columns.
    fn unless_coordinates(
        &self,
        list: &str,
        key: &'static str,
        holes: Position,
    ) -> Result<Position> {
        if self.has_pairs() || !is_in_pairs(list) {
            return Ok(holes);
        }
        let mut readings = vec![(holes, "each number is a hole")];
        for (notation, meaning) in [
            (Notation::RowColumn, "a pair is a row and a column, from 1"),
            (Notation::RowColumn0, "a pair is a row and a column, from 0"),
            (Notation::ColumnRow, "a pair is a column and a row, from 1"),
            (Notation::ColumnRow0, "a pair is a column and a row, from 0"),
        ] {
            let other = Self::new(&self.board, notation).read_own(list).ok();
            let other = other.filter(|&other| readings.iter().all(|known| known.0 != other));
            readings.extend(other.map(|holes| (holes, meaning)));
        }
        self.only_reading(&readings, key, quoted(list) + " may be holes or their coordinates")
    }

    /// The holes of the one reading of `key`. If there are several, the error says `doubt` and offers each.
    pub(super) fn only_reading(
        &self,
        readings: &[(Position, &str)],
        key: &'static str,
        doubt: String,
    ) -> Result<Position> {
        if readings.iter().all(|reading| reading.0 == readings[0].0) {
            return Ok(readings[0].0);
        }
        let choice = |&(holes, meaning): &(_, &str)| Choice::new(key, &self.list(holes), meaning);
        Err(Error::question(doubt, readings.iter().map(choice)))
    }

    /// Whether each label is a pair of numbers.
    pub(super) fn has_pairs(&self) -> bool {
        matches!(self.form, Form::Pair { .. })
    }

    fn read_own(&self, list: &str) -> Result<Position> {
        let is_pairs = self.has_pairs();
        let mut holes = Position::default();
        for words in words(list).chunks(if is_pairs { 2 } else { 1 }) {
            let label = if is_pairs { &format!("({})", words.join(",")) } else { &words[0] };
            let hole = self.read(label)?;
            if holes.contains(hole) {
                bail!("{} is listed twice", quoted(label));
            }
            holes = holes | hole.into();
        }
        if holes.is_empty() { bail!("no hole is listed") } else { Ok(holes) }
    }

    /// The name that a [ruler](Self::has_rulers) gives to column `x`, counted from 0 at the left.
    pub fn column(&self, x: i32) -> String {
        let letter = |index: i32| char::from(b'a' + index as u8);
        match self.form {
            Form::Algebraic { .. } if x < 26 => letter(x).into(),
            Form::Algebraic { .. } => [letter(x / 26 - 1), letter(x % 26)].iter().collect(),
            Form::Pair { first, .. } => (x + first).to_string(),
            _ => (x + 1).to_string(),
        }
    }

    /// The name that a ruler gives to row `y`, counted from 0 at the top.
    pub fn row(&self, y: i32) -> String {
        match self.form {
            _ if self.counts_upwards() => self.board.size().1 - y,
            Form::Pair { first, .. } => y + first,
            _ => y + 1,
        }
        .to_string()
    }

    /// Whether rows are counted from the bottom.
    pub fn counts_upwards(&self) -> bool {
        matches!(self.form, Form::Cells | Form::Algebraic { upwards: true })
    }

    fn needs_colon(&self) -> bool {
        self.board.size().0.max(self.board.size().1) > 9
    }

    fn find(&self, label: &str) -> Option<Hole> {
        let number = |digits: &str| {
            let plain = digits.bytes().all(|byte| byte.is_ascii_digit());
            digits.parse::<u16>().ok().filter(|_| plain).map(i32::from)
        };
        // Splits a label into its two numbers. On a board of up to 9 by 9 they need no separator.
        let numbers = |label: &str, between| {
            let run_together = || label.split_at_checked(1).filter(|_| label.len() == 2);
            let parts = label.split_once(between);
            let (a, b) = parts.or(run_together().filter(|_| !self.needs_colon()))?;
            number(a).zip(number(b))
        };
        let nth = |index: i32| self.board.holes().nth(index.try_into().ok()?);
        match self.form {
            Form::Name => self.names().iter().position(|name| name == label).map(Hole::new),
            _ if is_algebraic(label) => {
                let (letters, row) =
                    label.split_at(label.find(|c: char| !c.is_ascii_alphabetic())?);
                let value = |letter: u8| i32::from(letter.to_ascii_lowercase() - b'a') + 1;
                let column =
                    letters.bytes().take(3).fold(0, |sum, letter| sum * 26 + value(letter));
                let (row, is_chess) = (number(row)?, self.form == Notation::Chess.form());
                let y = if is_chess { self.board.size().1 - row } else { row - 1 };
                self.board.hole_at(column - 1, y)
            }
            Form::Algebraic { .. } => self.like(label).find(label),
            Form::Cells => {
                let (column, row) = numbers(label, ':')?;
                self.board.hole_at(column - 1, self.board.size().1 - row)
            }
            Form::Number { first } => nth(number(label)? - first),
            Form::Pair { first, row_first } => {
                let inner = label.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
                // `read_own` puts brackets around a lone `46` too, but that is a cell and not a pair.
                let (a, b) =
                    numbers(inner.filter(|pair| pair.contains(',')).unwrap_or(label), ',')?;
                let (column, row) = if row_first { (b, a) } else { (a, b) };
                self.board.hole_at(column - first, row - first)
            }
            Form::Letter | Form::Card => {
                self.names.iter().position(|it| it == label).map(Hole::new)
            }
        }
    }
}

/// The words of a list of holes. A point between two digits is a decimal point, as in the `12.0` that a
/// table of floats has for 12.
fn words(list: &str) -> Vec<String> {
    let separates = |c: char| c.is_whitespace() || ",;+&|()[]{}\"'".contains(c);
    let is_number = |text: &str| text.parse::<u64>().is_ok();
    let is_label = |word: &&str| !word.is_empty() && !word.eq_ignore_ascii_case("and");
    let mut words = Vec::new();
    for word in tidy(list).split(separates) {
        match word.trim_matches('.').split_once('.') {
            Some((whole, part)) if is_number(whole) && part.parse() == Ok(0u64) => {
                words.push(whole.into())
            }
            Some((whole, part)) if is_number(whole) && is_number(part) => words.push(word.into()),
            _ => words.extend(word.split('.').filter(is_label).map(String::from)),
        }
    }
    words
}

/// Whether `list` has its words two by two in brackets, as `(5,3)` and `[[5,3],[1,1]]` do. `[5,3]` is a plain list.
fn is_in_pairs(list: &str) -> bool {
    let mut groups = list.split(['(', '[', ')', ']']).map(|group| words(group).len());
    (list.contains('(') || list.matches('[').count() > 1)
        && groups.all(|count| count == 0 || count == 2)
}

/// Whether `text` has a label such as `d2`.
pub(super) fn has_algebraic(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric()).any(is_algebraic)
}

fn is_algebraic(label: &str) -> bool {
    label.starts_with(|c: char| c.is_ascii_alphabetic())
        && label.ends_with(|c: char| c.is_ascii_digit())
}
