//! Reading a PDDL problem.

use std::collections::BTreeMap;

use hashbrown::HashSet;

use crate::error::{Error, Result, bail};
use crate::game::{Board, Hole, Jump, Lattice, Position, Problem, Target};
use crate::notation::boards;
use crate::notation::puzzle::{Domain, Planning, Puzzle};
use crate::notation::text::quoted;

/// An innermost list, such as `(occupied pos-3-3)`.
struct Fact<'a> {
    /// The keyword of the section that the fact lies in or opens, such as `:init`.
    section: &'a str,
    words: Vec<&'a str>,
    line: usize,
}

/// Whether `text` begins as a PDDL file does.
pub fn is_pddl(text: &str) -> bool {
    let mut words = tokens(text).map(|(word, _)| word);
    words.next() == Some("(")
        && words.next().is_some_and(|word| word.eq_ignore_ascii_case("define"))
}

/// Reads a problem. Its locations must be named by row and column, as `pos-2-3`, and its `in-line`
/// facts must be exactly the jumps of one lattice.
pub fn read(text: &str) -> Result<Puzzle> {
    let text = text.to_ascii_lowercase();
    if tokens(&text).any(|(word, _)| word == "preference") {
        bail!(
            "this is a net-benefit problem: it has no goal, but a weight for each hole that is left \
             free, and pegsolve does not maximise weights. The sequential and the temporal domain \
             can be read"
        );
    }
    let facts = facts(&text)?;
    let headed = |head| facts.iter().filter(move |fact| fact.words[0] == head);
    let value_of = |head| headed(head).next().and_then(|fact| fact.words.get(1).copied());
    let name = value_of("problem");
    let name = name.ok_or_else(|| Error::new("this is a PDDL domain; give one of its problems"))?;
    let mut cells = BTreeMap::new();
    for fact in headed(":objects") {
        for &object in fact.words[1..].iter().filter(|word| !["-", "location"].contains(word)) {
            let cell = cell_of(object)
                .ok_or_else(|| fact.fault(object, "is not named as pos-ROW-COLUMN"))?;
            if cells.insert(cell, object).is_some() {
                return Err(fact.fault(object, "names a cell a second time"));
            }
        }
    }
    let shape = Board::new(cells.keys().map(|&(row, column)| (column, row)), Lattice::Square)?;
    let holes: BTreeMap<_, _> = cells.values().copied().zip(shape.holes()).collect();
    let board = with_lines(&shape, &facts, &holes)?;
    let [start, goal] = [":init", ":goal"].map(|section| states(section, &facts, &holes));
    let whole = |section: &str, [occupied, free]: [Position; 2]| match holes
        .iter()
        .find(|&(_, &hole)| !(occupied ^ free).contains(hole))
    {
        Some((name, _)) => bail!("{section} must call {} either occupied or free", quoted(name)),
        None => Ok(occupied),
    };
    let target = match goal? {
        [occupied, free] if free.is_empty() && !occupied.is_empty() => Target::Reach(occupied),
        [occupied, free] if occupied.is_empty() && !free.is_empty() => Target::Clear(free),
        goal => Target::Pattern(whole(":goal", goal)?),
    };
    let has_moves = facts.iter().any(|fact| fact.words == ["move-ended"]);
    let domain = match value_of(":domain").unwrap_or("") {
        name if name.contains("temporal") => Domain::Temporal,
        _ if has_moves => Domain::Sequential,
        name => Domain::Other(name.into()),
    };
    let locations = cells.values().map(|name| name.to_string()).collect();
    Ok(Puzzle {
        name: Some(name.to_string()),
        planning: Planning { locations, domain },
        ..Puzzle::new(Problem::new(board, whole(":init", start?)?, target)?)
    })
}

/// The (row, column) at the end of a location's name.
fn cell_of(name: &str) -> Option<(i32, i32)> {
    let mut numbers = name.rsplit(['-', '_']).map(|part| part.parse::<u16>().ok().map(i32::from));
    let (column, row) = (numbers.next()??, numbers.next()??);
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    is_plain.then_some((row, column))
}

/// Splits `text` into words and brackets, each with the number of its line.
fn tokens(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines().zip(1..).flat_map(|(line, number)| {
        let code = line.split(';').next().unwrap_or("").split_whitespace();
        let parts = code.flat_map(|word| word.split_inclusive(['(', ')']));
        let parts = parts.flat_map(|part| {
            <[_; 2]>::from(part.split_at(part.trim_end_matches(['(', ')']).len()))
        });
        parts.filter(|part| !part.is_empty()).map(move |part| (part, number))
    })
}

fn facts(text: &str) -> Result<Vec<Fact<'_>>> {
    let (mut facts, mut open, mut section, mut depth) = (Vec::new(), None::<Fact>, "", 0);
    for (word, line) in tokens(text) {
        match (word, &mut open) {
            ("(", _) => {
                // In `:init` and `:goal`, only `and` and `=` may enclose a fact. `not`, for one, would change its
                // meaning.
                let outer = open.replace(Fact { section, words: Vec::new(), line });
                if let Some(outer) = outer.filter(|_| matches!(section, ":init" | ":goal"))
                    && let Some(&head) =
                        outer.words.first().filter(|&&head| ![section, "and", "="].contains(&head))
                {
                    return Err(outer.fault(head, "is not supported here"));
                }
                depth += 1;
            }
            (")", _) if depth == 0 => {
                bail!(line = line, "line {line}: a `)` closes nothing")
            }
            (")", _) => {
                facts.extend(open.take().filter(|fact| !fact.words.is_empty()));
                depth -= 1;
            }
            (_, Some(fact)) => {
                if depth == 2 && fact.words.is_empty() {
                    (section, fact.section) = (word, word);
                }
                fact.words.push(word);
            }
            (_, None) => {}
        }
    }
    if depth > 0 { bail!("the file is cut short: a `(` is never closed") } else { Ok(facts) }
}

impl Fact<'_> {
    fn fault(&self, word: &str, cause: &str) -> Error {
        Error::new(format!("{} {cause}", quoted(word))).at_line(self.line)
    }

    fn hole(&self, name: &str, holes: &BTreeMap<&str, Hole>) -> Result<Hole> {
        holes.get(name).copied().ok_or_else(|| self.fault(name, "is not among the objects"))
    }
}

/// The holes of `shape`, on the lattice whose jumps are exactly the `in-line` facts.
fn with_lines(shape: &Board, facts: &[Fact], holes: &BTreeMap<&str, Hole>) -> Result<Board> {
    let mut lines = HashSet::new();
    for fact in facts.iter().filter(|fact| fact.section == ":init") {
        if let ["in-line", from, over, to] = fact.words[..] {
            let [from, over, to] = [from, over, to].map(|name| fact.hole(name, holes));
            lines.insert(Jump { from: from?, over: over?, to: to? });
        }
    }
    for lattice in [Lattice::Square, Lattice::Triangular, Lattice::Diagonal] {
        let board = boards::on_lattice(shape, Some(lattice))?;
        if board.jumps().len() == lines.len()
            && board.jumps().iter().all(|jump| lines.contains(jump))
        {
            return Ok(board);
        }
    }
    bail!(
        "the {} in-line facts are not the jumps of any lattice; the square one has {} on this board",
        lines.len(),
        shape.jumps().len()
    )
}

/// The holes that `section` calls occupied, and those that it calls free.
fn states(section: &str, facts: &[Fact], holes: &BTreeMap<&str, Hole>) -> Result<[Position; 2]> {
    let (mut occupied, mut free) = (Position::default(), Position::default());
    for fact in facts.iter().filter(|fact| fact.section == section) {
        match fact.words[..] {
            ["occupied", name] => occupied = occupied | fact.hole(name, holes)?.into(),
            ["free", name] => free = free | fact.hole(name, holes)?.into(),
            ["in-line", _, _, _] | ["move-ended"] | ["total-cost"] => {}
            _ => return Err(fact.fault(&fact.words.join(" "), "is not supported here")),
        }
    }
    Ok([occupied, free])
}
