//! Reads a puzzle from a statement or from a text in any format.

use std::collections::HashSet;

use serde_json::Value;

use super::build::build;
use super::diagram::{self, Context, Diagram, Role};
use super::labels::Labels;
use super::mistaken::diagnosed;
use super::puzzle::Puzzle;
use super::reading::{Origin, Reading};
use super::statement::Statement;
use super::text::tidy_text;
use super::{boards, catalogue, json, network, pddl, puzzle_file};
use crate::error::Term::{Batch, Key};
use crate::error::{Choice, Error, Result, message};
use crate::game::{Board, Lattice, Position, Problem};

/// No name of a puzzle or a board has more bytes than this.
const LONGEST_NAME: usize = 100;

impl Problem {
    /// Reads a diagram, a puzzle file, a JSON object, a game ID of Simon Tatham's Pegs or a PDDL
    /// problem. A `lattice` replaces the one that the text implies. The default target is any hole.
    pub fn read(text: &str, lattice: Option<Lattice>) -> Result<Self> {
        Ok(Puzzle::read(text, Reading { lattice, ..Reading::default() })?.problem)
    }
}

impl Puzzle {
    /// Reads a puzzle file, a PDDL problem, a JSON object, a game ID, graph6 or a diagram. The format is
    /// recognised from the text.
    pub fn read(text: &str, reading: Reading) -> Result<Self> {
        let text = &unfenced(text);
        json::check_not_array(text)?;
        let puzzle = if pddl::is_pddl(text) {
            pddl::read(text)?
        } else if json::is_object(text) {
            if text.lines().filter(|line| line.starts_with('{')).count() > 1 {
                return Err(message!["this holds several problems; run it with ", Batch].into());
            }
            Self::from_json(&json::parse(text)?, reading)?
        } else if puzzle_file::is_puzzle_file(text) {
            // A puzzle file names its own notation, whatever the caller has chosen.
            let defaults = Reading { notation: Default::default(), ..reading };
            puzzle_file::read(text, |keys| keys.read_as_file(defaults))?
        } else if is_graph6(text, reading) {
            return Self::of_graph(text, reading);
        } else {
            return Self::read_diagram(text, 0, reading);
        };
        puzzle.amended(reading)
    }

    /// Reads a JSON object. `defaults` supplies the board, the signs, the notation and the lattice if it
    /// has none.
    pub(crate) fn from_json(object: &Value, defaults: Reading) -> Result<Self> {
        json::read(object, |keys| keys.read_as_file(defaults))
    }

    /// Reads a text that holds just a graph, as graph6 or as edges.
    pub(crate) fn of_graph(text: &str, reading: Reading) -> Result<Self> {
        Self::on_board(network::read("graph", text)?, reading)
    }

    /// The puzzle that `reading` states on `board`, from its usual start.
    pub(super) fn on_board(board: Board, reading: Reading) -> Result<Self> {
        if reading.board.is_some() {
            return Err(reading.blame("board")(Error::new("the graph is the puzzle's board")));
        }
        boards::on_lattice(&board, reading.lattice).map_err(reading.blame("lattice"))?;
        build(&Statement::default(), Some(Diagram::new(board, Position::default())), reading)
    }

    /// Reads a diagram that follows `lines_before` lines of its file.
    pub(super) fn read_diagram(text: &str, lines_before: usize, reading: Reading) -> Result<Self> {
        let keys = Statement { start: Some(text.into()), ..Statement::default() };
        keys.read_with(Reading { origin: Origin::Diagram { lines_before }, ..reading })
    }
}

impl Statement {
    /// The puzzle that it states. With no keys at all, that is the English board with its centre empty.
    pub fn read(&self) -> Result<Puzzle> {
        let puzzle = match &self.puzzle {
            Some(text) => self.read_puzzle(text).map_err(|error| error.or_field("puzzle"))?,
            None => self.read_keys(Reading::default())?,
        };
        Ok(Puzzle { name: self.name.clone().or(puzzle.name), ..puzzle })
    }

    /// Like [`read`](Self::read), for keys that were taken from a file.
    pub(crate) fn read_as_file(&self, defaults: Reading) -> Result<Puzzle> {
        self.read_keys(Reading { origin: Origin::File, ..defaults })
    }

    /// Reads `text`, the value of the key `puzzle`, and amends it with the other keys.
    fn read_puzzle(&self, text: &str) -> Result<Puzzle> {
        self.check_no_network()?;
        let text = tidy_text(text)?;
        let name = Some(text.trim())
            .filter(|name| name.len() <= LONGEST_NAME && !name.contains(['\n', '/']));
        let listed = name.and_then(catalogue::get);
        let board = name.filter(|name| listed.is_none() && Board::named(name).is_ok());
        if board.is_none() && self.start_count() > 0 {
            let cause = " has its own start; give it without ";
            let others = message![Key("vacant"), ", ", Key("pegs"), " and ", Key("start")];
            return Err(message![Key("puzzle"), cause, others].into());
        } else if board.is_some() && self.board.is_some() {
            return Err(
                message![Key("puzzle"), " names a board; give it without ", Key("board")].into()
            );
        }
        match (listed, board) {
            (Some(puzzle), _) => puzzle.amended(self.reading()?),
            (_, Some(name)) => {
                Self { puzzle: None, board: Some(name.into()), ..self.clone() }.read()
            }
            _ => Puzzle::read(&text, self.reading()?),
        }
    }

    /// Reads all keys but `name` and `puzzle`.
    fn read_keys(&self, defaults: Reading) -> Result<Puzzle> {
        let reading = self.reading_with(defaults)?;
        if self.start_count() > 1 {
            let [vacant, pegs, start] = ["vacant", "pegs", "start"].map(|key| reading.name(key));
            let error =
                Error::from(message!["give only one of ", vacant, ", ", pegs, " and ", start]);
            return Err(error.with_field(if self.start.is_some() { "start" } else { "pegs" }));
        }
        self.read_with(reading)
    }

    /// The board that its graph or its lines state, if it has either.
    fn read_network(&self, needs_start: bool, reading: Reading) -> Result<Option<Diagram>> {
        let mut keys = self.networks();
        let Some((key, text)) = keys.next() else { return Ok(None) };
        if let Some(other) = keys.next().map(|it| it.0).or(self.board.as_ref().map(|_| "board")) {
            let cause =
                message!["give only one of ", reading.name(key), " and ", reading.name(other)];
            return Err(Error::from(cause).with_field(key));
        }
        // A file that is given for its board may be a whole puzzle.
        let has_keys = |object: Value| network::KEYS.iter().any(|key| !object[key].is_null());
        let is_puzzle = puzzle_file::is_puzzle_file(text) || json::parse(text).is_ok_and(has_keys);
        let drawn = match is_puzzle && reading.origin == Origin::Caller {
            true => read_board(&format!("{text}\n"), needs_start, reading),
            false => network::read(key, text).map(|board| Diagram::new(board, Position::default())),
        };
        let drawn = drawn.map_err(reading.blame(key))?;
        boards::on_lattice(&drawn.board, reading.lattice).map_err(reading.blame("lattice"))?;
        Ok(Some(drawn))
    }

    /// Reads the start. All other keys are taken from `reading`.
    fn read_with(&self, reading: Reading) -> Result<Puzzle> {
        let needs_start = self.start_count() == 0 && !reading.may_be_full;
        if let Some(board) = self.read_network(needs_start, reading)? {
            return build(self, Some(board), reading);
        }
        let board = reading.board.map(|text| read_board(text, needs_start, reading)).transpose();
        let puzzle = build(self, board.map_err(reading.blame("board"))?, reading);
        match (puzzle, &self.start) {
            (Err(error), Some(text)) if error.field().is_none_or(|key| key == "start") => {
                Err(diagnosed(text, &error).map_or(error, reading.blame("start")))
            }
            (puzzle, _) => puzzle,
        }
    }
}

/// Reads the name of a board, or takes the board of a diagram or of a whole puzzle. If no other key
/// gives the start, pegs that are drawn on the board may be meant as the start.
fn read_board(text: &str, needs_start: bool, reading: Reading) -> Result<Diagram> {
    let Reading { lattice, symbols, notation, .. } = reading;
    let drawn = if Board::named(text).is_ok() || !diagram::is_drawing(text) {
        return diagram::read_board(text, lattice, symbols);
    } else if is_diagram(text) {
        let role = if needs_start { Role::StartOrBoard } else { Role::Board };
        let context = Context { role, goal: Some("any"), lines_before: 0, ..reading.context() };
        let drawn = diagram::read_in_either_signs(text, context);
        drawn.map_err(|it| diagnosed(text, &it).unwrap_or(it))?
    } else {
        let reading = Reading { lattice, symbols, may_be_full: true, ..Reading::default() };
        let problem = Puzzle::read(text, reading).map_err(|it| it.with_field("board"))?.problem;
        Diagram::new(problem.board().clone(), problem.start())
    };
    let (board, pegs) = (&drawn.board, drawn.pegs);
    let vacancy = boards::usual_vacancy(board).into();
    if !needs_start || [Position::default(), vacancy, board.full()].contains(&(board.full() ^ pegs))
    {
        return Ok(drawn);
    }
    let list = |holes| Labels::new(board, notation).list(holes);
    let choices = [
        Choice::new("pegs", &list(pegs), "the game starts from this position"),
        Choice::new("vacant", &list(vacancy), "only its shape counts"),
    ];
    let doubt = message!["this shows a position, which is what ", Key("start"), " is for"];
    Err(Error::question(doubt, choices))
}

/// Whether `text`, which has no key to say what it is, holds graphs in graph6 or sparse6. Its first line must be a
/// graph, or else most of its lines. A few short graphs look like rows of signs, and are taken for those.
pub(super) fn is_graph6(text: &str, reading: Reading) -> bool {
    let lines = Vec::from_iter(text.lines().filter(|line| !network::graph6::is_blank(line)));
    let graphs = lines.iter().filter(|line| network::graph6::is_graph6(line)).count();
    let is_like =
        2 * graphs > lines.len() || lines.first().is_some_and(|it| network::graph6::is_graph6(it));
    // The first character of graph6 is its size. In rows of signs, it is one of a few that recur.
    let has_few_signs = || {
        let later = HashSet::<char>::from_iter(lines.iter().flat_map(|line| line.chars().skip(1)));
        later.len() <= 3 && lines[0].starts_with(|first| later.contains(&first))
    };
    let is_no_diagram = |error: Error| error.choices().is_empty() || !has_few_signs();
    is_like && Puzzle::read_diagram(text, 0, reading).is_err_and(is_no_diagram)
}

/// Whether `text` is neither PDDL nor JSON nor a puzzle file.
pub(super) fn is_diagram(text: &str) -> bool {
    !(pddl::is_pddl(text) || json::is_object(text) || puzzle_file::is_puzzle_file(text))
}

/// `text` with blank lines in place of the code fences that come with a copy from a forum or a chat.
pub(super) fn unfenced(text: &str) -> String {
    text.split_inclusive('\n')
        .map(|line| if line.starts_with("```") { "\n" } else { line })
        .collect()
}
