//! The lines of a certificate, written and read.

use std::fmt::{self, Display};
use std::io::{self, Write};

use crate::game::{Board, Direction, Jump, Lattice, Marked, Position, Symmetry};

/// The start of a certificate's first line. The number of the format follows.
pub const MAGIC: &str = "pegsolve proof ";
/// The format that is written. Earlier ones are still read: they state no claim, and prove "impossible".
pub const VERSION: u64 = 4;

/// A change in a set of holes, the *region*, that only some jumps can bring about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// The region stops being full, or becomes empty.
    Exits(Position),
    /// The region stops holding exactly `pegs`.
    Breaks { region: Position, pegs: Position },
    /// The region comes to hold exactly `pegs`.
    Makes { region: Position, pegs: Position },
}

/// One line of a certificate, after its header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// In the certificate of a bound: the best play that is known.
    Jumps(Vec<Jump>),
    /// Under a bound on the pegs: from here on, the goals are listed.
    Goals,
    /// Under a bound on the moves: holes that, once full, stay full until a move starts among them.
    Region(Position),
    /// Under a bound on the moves: the pagodas that follow are for play from this end.
    Prune(Direction),
    /// Marks a set of holes with 1. Each line of three must have either none or two of its holes in the set.
    Colouring(Vec<i32>),
    /// A weight for each hole.
    Pagoda(Vec<i32>),
    /// From here on, the items describe a search. A search that does not follow the survivor allows more
    /// plays, so its proof holds too.
    Search { follows_survivor: bool },
    /// The number of each hole's image.
    Symmetry(Vec<i32>),
    /// The positions that follow are the next level from this end.
    Level(Direction),
    /// A position of a level. It is written as a hexadecimal number whose bit `i` is hole `i`, followed by
    /// the number of the survivor's hole if there is one.
    Position(Marked),
    /// From here on, the items are a tree of cases for how often each jump is made between the two ends.
    Counts,
    /// Two cases follow. In the first the jump is made at least this many times, and in the second fewer.
    Branch(Jump, u8),
    /// Closes a case by a weighted sum. It has a weight for each hole and a multiplier for some constraints.
    Sum { weights: Vec<i32>, constraints: Vec<(Constraint, u32)> },
    /// Closes a case whose counts are all fixed, but cannot be played in any order. It has a stubborn set of
    /// holes, as `counts.rs` defines that, for each step of the search that shows this.
    Unordered(Vec<Position>),
    /// The last item, which shows that the certificate is not cut short.
    End,
}

impl Item {
    pub fn symmetry(symmetry: &Symmetry, board: &Board) -> Self {
        Self::Symmetry(board.holes().map(|hole| symmetry.hole(hole).index() as i32).collect())
    }

    pub fn colouring(shaded: Position, board: &Board) -> Self {
        Self::Colouring(board.holes().map(|hole| shaded.contains(hole).into()).collect())
    }

    pub fn closes_a_case(&self) -> bool {
        matches!(self, Self::Sum { .. } | Self::Unordered(_))
    }

    /// Writes the line that [`parse`](Self::parse) reads.
    pub fn write(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        if naming_holes(board) == 3 { writeln!(out, "{self:#}") } else { writeln!(out, "{self}") }
    }

    /// Reads a line that has no space at either end.
    pub fn parse(line: &str, board: &Board) -> Result<Self, String> {
        let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let numbers = |text: &str| {
            let numbers: Result<Vec<_>, _> = text.split_whitespace().map(str::parse).collect();
            let count = board.hole_count();
            let numbers = numbers.ok().filter(|numbers| numbers.len() == count);
            numbers.ok_or(format!("a {word} needs a whole number for each of the {count} holes"))
        };
        Ok(match (word, rest.trim_start()) {
            ("colouring", _) => Self::Colouring(numbers(rest)?),
            ("pagoda", _) => Self::Pagoda(numbers(rest)?),
            ("symmetry", _) => Self::Symmetry(numbers(rest)?),
            ("search", "") => Self::Search { follows_survivor: false },
            ("search", "survivor") => Self::Search { follows_survivor: true },
            ("level", "forward") => Self::Level(Direction::Forward),
            ("level", "backward") => Self::Level(Direction::Backward),
            ("jumps", _) => {
                let words = Vec::from_iter(rest.split_whitespace());
                let jumps = words.chunks(naming_holes(board)).map(|holes| jump(holes, board));
                let fault = "`jumps` needs both ends of each, on this board; with no lattice, the middle too";
                Self::Jumps(jumps.collect::<Option<_>>().ok_or(fault)?)
            }
            ("goals", "") => Self::Goals,
            ("region", holes) => {
                let fault = "a region needs a set of this board's holes";
                Self::Region(from_hex(holes, board).ok_or(fault)?)
            }
            ("prune", "forward") => Self::Prune(Direction::Forward),
            ("prune", "backward") => Self::Prune(Direction::Backward),
            ("counts", "") => Self::Counts,
            ("branch", _) => {
                branch(rest, board).ok_or("a branch needs a jump of this board and a count")?
            }
            ("sum", _) => {
                let mut parts = rest.split(';');
                let weights = numbers(parts.next().unwrap_or_default())?;
                let constraints: Option<_> = parts.map(|part| constraint(part, board)).collect();
                let fault = "a constraint needs its kind, its holes and a multiplier of 0 or more";
                Self::Sum { weights, constraints: constraints.ok_or(fault)? }
            }
            ("unordered", _) => {
                let sets: Option<_> = rest.split_whitespace().map(|s| from_hex(s, board)).collect();
                Self::Unordered(sets.ok_or("`unordered` needs sets of this board's holes")?)
            }
            ("end", "") => Self::End,
            (pegs, survivor) => {
                let fault = "this is neither a keyword of the format nor a position of this board";
                Self::Position(marked(pegs, survivor, board).ok_or(fault)?)
            }
        })
    }
}

/// The alternate form, `{:#}`, names the middle of each jump too.
impl Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let with_middle = f.alternate();
        let mut numbers = |word: &str, numbers: &[i32]| {
            f.write_str(word)?;
            numbers.iter().try_for_each(|number| write!(f, " {number}"))
        };
        match self {
            Self::Colouring(shades) => numbers("colouring", shades),
            Self::Pagoda(weights) => numbers("pagoda", weights),
            Self::Symmetry(holes) => numbers("symmetry", holes),
            Self::Search { follows_survivor: false } => f.write_str("search"),
            Self::Search { follows_survivor: true } => f.write_str("search survivor"),
            Self::Level(Direction::Forward) => f.write_str("level forward"),
            Self::Level(Direction::Backward) => f.write_str("level backward"),
            Self::Jumps(jumps) => {
                let holes = jumps.iter().flat_map(|&jump| numbers_of(jump, with_middle));
                numbers("jumps", &Vec::from_iter(holes))
            }
            Self::Goals => f.write_str("goals"),
            Self::Region(holes) => write!(f, "region {}", Self::Position((*holes).into())),
            Self::Prune(Direction::Forward) => f.write_str("prune forward"),
            Self::Prune(Direction::Backward) => f.write_str("prune backward"),
            Self::Counts => f.write_str("counts"),
            &Self::Branch(jump, count) => {
                let holes = numbers_of(jump, with_middle);
                numbers("branch", &Vec::from_iter(holes.chain([count.into()])))
            }
            Self::Sum { weights, constraints } => {
                numbers("sum", weights)?;
                constraints.iter().try_for_each(|(it, times)| write!(f, "; {it} {times}"))
            }
            Self::Unordered(sets) => {
                f.write_str("unordered")?;
                sets.iter().try_for_each(|&holes| write!(f, " {}", Self::Position(holes.into())))
            }
            Self::End => f.write_str("end"),
            Self::Position(Marked { pegs, survivor }) => {
                let limbs = pegs.limbs();
                let top = limbs.iter().rposition(|&limb| limb != 0).unwrap_or(0);
                write!(f, "{:x}", limbs[top])?;
                limbs[..top].iter().rev().try_for_each(|limb| write!(f, "{limb:016x}"))?;
                survivor.map_or(Ok(()), |hole| write!(f, " {}", hole.index()))
            }
        }
    }
}

impl Constraint {
    /// Reads a constraint as it prints.
    pub fn parse(text: &str, board: &Board) -> Option<Self> {
        let holes = |hex| from_hex(hex, board);
        Some(match Vec::from_iter(text.split_whitespace())[..] {
            ["exits", region] => Self::Exits(holes(region)?),
            ["breaks", region, pegs] => Self::Breaks { region: holes(region)?, pegs: holes(pegs)? },
            ["makes", region, pegs] => Self::Makes { region: holes(region)?, pegs: holes(pegs)? },
            _ => return None,
        })
    }
}

impl Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hex = |holes: Position| Item::Position(holes.into());
        match *self {
            Self::Exits(region) => write!(f, "exits {}", hex(region)),
            Self::Breaks { region, pegs } => write!(f, "breaks {} {}", hex(region), hex(pegs)),
            Self::Makes { region, pegs } => write!(f, "makes {} {}", hex(region), hex(pegs)),
        }
    }
}

/// How many holes name a jump: its two ends and, on a board with no lattice, its middle between them.
fn naming_holes(board: &Board) -> usize {
    if board.lattice() == Lattice::None { 3 } else { 2 }
}

fn numbers_of(Jump { from, over, to }: Jump, with_middle: bool) -> impl Iterator<Item = i32> {
    let holes = [Some(from), with_middle.then_some(over), Some(to)];
    holes.into_iter().flatten().map(|hole| hole.index() as i32)
}

fn jump(words: &[&str], board: &Board) -> Option<Jump> {
    let numbers: Vec<i32> = words.iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let is_named =
        |&jump: &Jump| numbers_of(jump, naming_holes(board) == 3).eq(numbers.iter().copied());
    board.jumps().iter().copied().find(is_named)
}

fn branch(text: &str, board: &Board) -> Option<Item> {
    let words = Vec::from_iter(text.split_whitespace());
    let (count, ends) = words.split_last()?;
    Some(Item::Branch(jump(ends, board)?, count.parse().ok()?))
}

fn constraint(text: &str, board: &Board) -> Option<(Constraint, u32)> {
    let (constraint, times) = text.trim_end().rsplit_once(char::is_whitespace)?;
    Some((Constraint::parse(constraint, board)?, times.parse().ok()?))
}

fn marked(pegs: &str, survivor: &str, board: &Board) -> Option<Marked> {
    let survivor = match survivor {
        "" => None,
        number => Some(board.holes().nth(number.parse().ok()?)?),
    };
    Some(Marked { pegs: from_hex(pegs, board)?, survivor })
}

fn from_hex(text: &str, board: &Board) -> Option<Position> {
    let (mut holes, mut pegs) = (board.holes(), Position::default());
    for digit in text.chars().rev() {
        let digit = digit.to_digit(16)?;
        for bit in 0..4 {
            let hole = holes.next();
            if digit >> bit & 1 == 1 {
                pegs = pegs | hole?.into();
            }
        }
    }
    Some(pegs)
}
