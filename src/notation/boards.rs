//! The boards that have names.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::network::families;
use super::text::{name_key, quoted, suggestion};
use super::words::counted;
use crate::error::{Error, ErrorKind, Result, Term, bail, message};
use crate::game::{Board, Hole, Lattice, Links, MAX_HOLES};

/// For each named board: its name, its other names, and a description of its shape.
pub const BOARDS: &[(&str, &[&str], &str)] = &[
    ("english", &["brainvita", "solo-noble", "hi-q", "british", "standard"], "the usual cross"),
    ("french", &["european", "continental"], "the cross with its inner corners filled"),
    ("wiegleb", &["german"], "the cross with longer arms"),
    ("asymmetric", &["3-3-2-2"], "the cross with two longer arms"),
    ("diamond41", &["diamond"], "or diamond13, diamond25, diamond61, ..."),
    ("6x6", &[], "or any width x height"),
    ("triangle5", &["cracker-barrel", "triangle"], "or any side"),
    ("hexagon3", &["hexagon"], "or any side"),
    ("hoppers", &[], "the lily pads of Hoppers: diamond13, with diagonal jumps"),
    ("cross3-2-2-1", &[], "or any arms, clockwise from the top"),
    ("star", &["five-pointed-star"], "five straight rows of four holes"),
    ("cycle12", &[], "or a ring of any length"),
    ("torus4x4", &[], "or any width x height, with edges joined"),
    ("cuboid3x3x3", &["cube"], "or any three sides"),
];

impl Board {
    /// A board by any of its names, such as `english`, `6x6`, `triangle5`.
    pub fn named(name: &str) -> Result<Self> {
        let key = name_key(&name.replace(['×', '*'], "x"));
        let own =
            BOARDS.iter().find(|(_, others, _)| others.iter().any(|&other| name_key(other) == key));
        let key = own.map_or(key.as_str(), |named| named.0);
        let unknown = || {
            let names =
                BOARDS.iter().flat_map(|(name, others, _)| others.iter().chain([name]).copied());
            let hint = match suggestion(name, names) {
                none if none.is_empty() => message!["; ", Term::List, " names them all"],
                hint => hint.into(),
            };
            Error::from(message!["no board is called ", quoted(name), hint])
                .with_kind(ErrorKind::UnknownName)
        };
        let number = |digits: &str| match digits.parse::<usize>() {
            _ if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) => Err(unknown()),
            Ok(number @ ..=MAX_HOLES) => Ok(number as i32),
            _ => bail!(kind = TooLarge, "the board has more holes than the limit of {MAX_HOLES}"),
        };
        let sides = |size: &str| size.split('x').map(number).collect::<Result<Vec<_>>>();
        // `name_key` drops punctuation, so `-3x3` and `2.5x3` would pass for sizes, and a name with a row
        // of signs for that name alone.
        let marks = name.chars().filter(|c| !c.is_alphanumeric() && !c.is_whitespace()).count();
        if name.trim_start().starts_with('-') || name.contains(['.', ',']) || marks > 3 {
            return Err(unknown());
        }
        let (family, size) =
            key.split_at(key.find(|c: char| c.is_ascii_digit()).unwrap_or(key.len()));
        match (family, size) {
            ("english", "" | "33") => cross([2; 4]),
            ("wiegleb", "" | "45") => cross([3; 4]),
            ("french", "" | "37") => {
                within(7, 7, Lattice::Square, |x, y| (x - 3).abs() + (y - 3).abs() <= 4)
            }
            ("asymmetric", "" | "39") => cross([3, 3, 2, 2]),
            ("cross", _) => {
                // An arm may have two digits, so the arms are read from the name as it was written.
                let arms = name.split(|c: char| !c.is_ascii_digit()).filter(|arm| !arm.is_empty());
                let arms = arms.map(number).collect::<Result<Vec<_>>>()?;
                cross(
                    arms.try_into()
                        .map_err(|_| Error::new("give a cross as its four arms: cross3-2-2-1"))?,
                )
            }
            ("star", "" | "10") => families::star(),
            ("cycle" | "ring", _) => families::cycle(number(size)?),
            ("torus", _) => match sides(size)?[..] {
                [width, height] => families::torus(width, height),
                _ => Err(unknown()),
            },
            ("cube", _) if !size.contains('x') => families::cuboid([number(size)?; 3]),
            ("cuboid" | "cube", _) => {
                families::cuboid(sides(size)?.try_into().map_err(|_| unknown())?)
            }
            ("diamond", _) => {
                let holes = number(size)?;
                let Some(r) = (0..holes).find(|r| 2 * r * (r + 1) + 1 == holes) else {
                    bail!("a diamond has 5, 13, 25, 41, 61, 85, 113, 145, 181 or 221 holes");
                };
                within(2 * r + 1, 2 * r + 1, Lattice::Square, |x, y| {
                    (x - r).abs() + (y - r).abs() <= r
                })
            }
            ("hoppers", "") => on_lattice(&Self::named("diamond13")?, Some(Lattice::Diagonal)),
            ("triangle", _) => {
                within(number(size)?, number(size)?, Lattice::Triangular, |x, y| x <= y)
            }
            ("hexagon", _) => {
                let side = number(size)?;
                let span = (2 * side - 1).max(0);
                within(span, span, Lattice::Triangular, |x, y| (x - y).abs() < side)
            }
            ("", _) if size.contains('x') => match sides(size)?[..] {
                [width, height] => within(width, height, Lattice::Square, |_, _| true),
                [width, height, depth] => families::cuboid([width, height, depth]),
                _ => Err(unknown()),
            },
            _ => Err(unknown()),
        }
    }

    /// The name that [`named`](Self::named) knows its shape by, if it has one.
    pub fn name(&self) -> Option<String> {
        if let Some(network) = self.network() {
            return network.family.clone();
        }
        let ((width, height), holes) = (self.size(), self.hole_count());
        let name = match (self.lattice(), holes) {
            (Lattice::Triangular, _) if is_triangle(self) => format!("triangle{width}"),
            (Lattice::Triangular, _) => format!("hexagon{}", (width + 1) / 2),
            _ if is_rectangle(self) => format!("{width}x{height}"),
            (Lattice::Diagonal, 13) => "hoppers".into(),
            (_, 33) => "english".into(),
            (_, 37) => "french".into(),
            (_, 39) => "asymmetric".into(),
            (_, 45) => "wiegleb".into(),
            _ => format!("diamond{holes}"),
        };
        Self::named(&name).is_ok_and(|named| same_holes(&named, self)).then_some(name)
    }

    /// The board's description with a capital first letter, for use as a title.
    pub(crate) fn heading(&self) -> String {
        let mut words = self.to_string();
        words[..1].make_ascii_uppercase();
        words
    }
}

/// Describes the board, as in `english board of 33 holes`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.name().map_or("board".into(), |name| format!("{name} board"));
        let lattice = match self.lattice() {
            Lattice::Diagonal => ", with diagonal jumps",
            Lattice::Triangular => ", triangular lattice",
            Lattice::Square => "",
            Lattice::None => &match self.network().map(|network| &network.links) {
                Some(Links::Edges(edges)) => format!(" and {}", counted(edges.len(), "edge")),
                _ => format!(" and {}", counted(self.lines().len(), "line")),
            },
        };
        write!(f, "{name} of {}{lattice}", counted(self.hole_count(), "hole"))
    }
}

impl FromStr for Lattice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let all = [Lattice::Square, Lattice::Triangular, Lattice::Diagonal];
        let found = all.into_iter().find(|one| one.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| Error::new(quoted(name) + " is not square, triangular or diagonal"))
    }
}

/// The hole that is empty when the usual game starts: the top of a triangle, the first hole of a board with no
/// lattice, or else the hole nearest to the centre.
pub fn usual_vacancy(board: &Board) -> Hole {
    if board.network().is_some() || board.lattice() == Lattice::Triangular && is_triangle(board) {
        return Hole::new(0);
    }
    let spread = |&hole: &Hole| {
        let (x, y) = board.point(hole);
        let others = board.holes().map(|other| board.point(other));
        others.map(|(a, b)| (a - x).powi(2) + (b - y).powi(2)).sum::<f64>().round() as u64
    };
    board.centre().or_else(|| board.holes().min_by_key(spread)).unwrap_or(Hole::new(0))
}

/// The holes of `board` on `lattice`, or on its own lattice if that is `None`.
pub(super) fn on_lattice(board: &Board, lattice: Option<Lattice>) -> Result<Board> {
    match lattice.filter(|&lattice| lattice != board.lattice()) {
        Some(_) if board.network().is_some() => {
            bail!("the {board} has no lattice, so give it none")
        }
        Some(other) => Board::new(board.holes().map(|hole| board.cell(hole)), other),
        None => Ok(board.clone()),
    }
}

/// The boards that people know well enough to leave out parts of a drawing with `height` rows.
pub(super) fn well_known(height: i32) -> impl Iterator<Item = Board> {
    const NAMES: [&str; 6] = ["english", "french", "wiegleb", "asymmetric", "diamond41", "hoppers"];
    static FIXED: LazyLock<Vec<Board>> =
        LazyLock::new(|| NAMES.into_iter().flat_map(Board::named).collect());
    // One row may hold all the holes of the usual triangle.
    let side = if height == 1 { 5 } else { height };
    let families = [format!("triangle{side}"), format!("hexagon{}", (side + 1) / 2)];
    FIXED.iter().cloned().chain(families.into_iter().flat_map(|name| Board::named(&name)))
}

/// The ways in which people draw `board`, each as the column and the row of every hole: with its
/// rows staggered and its columns in half cells, if that is its true shape, and as pegsolve stores it.
pub(super) fn layouts(board: &Board) -> Vec<Vec<(i32, i32)>> {
    let cells = || board.holes().map(|hole| board.cell(hole));
    let left = cells().map(|(x, y)| 2 * x - y).min().unwrap_or(0);
    let staggered = match board.lattice() {
        Lattice::Triangular => Some(cells().map(|(x, y)| (2 * x - y - left, y)).collect()),
        // A card shows the diamond turned by an eighth of a circle, with its left corner at the top left.
        _ => is_hoppers(board).then(|| cells().map(|(x, y)| (x - y + 2, x + y - 2)).collect()),
    };
    staggered.into_iter().chain([cells().collect()]).collect()
}

/// For each cell of `layout`, how many others come before it in reading order.
pub(super) fn ranks(layout: &[(i32, i32)]) -> impl Iterator<Item = usize> {
    layout.iter().map(|&(x, y)| layout.iter().filter(|it| (it.1, it.0) < (y, x)).count())
}

pub(super) fn is_hoppers(board: &Board) -> bool {
    board.hole_count() == 13 && board.name().is_some_and(|name| name == "hoppers")
}

/// Whether two boards differ at most in their lattice.
pub(super) fn same_holes(a: &Board, b: &Board) -> bool {
    a.holes().map(|hole| a.cell(hole)).eq(b.holes().map(|hole| b.cell(hole)))
}

/// Whether `board` has a name and is not a rectangle.
pub(super) fn is_classic(board: &Board) -> bool {
    board.name().is_some() && !is_rectangle(board)
}

/// Whether every cell of the rectangle around `board` is a hole.
pub(super) fn is_rectangle(board: &Board) -> bool {
    board.hole_count() as i32 == board.size().0 * board.size().1
}

/// Whether the rows, flush left, have 1, 2, 3, ... holes.
pub(super) fn is_triangle(board: &Board) -> bool {
    let rows = (0..board.size().1).flat_map(|y| (0..=y).map(move |x| (x, y)));
    rows.eq(board.holes().map(|hole| board.cell(hole)))
}

/// The cross that is three holes wide and has arms of these lengths, clockwise from the top.
fn cross([top, right, bottom, left]: [i32; 4]) -> Result<Board> {
    let is_hole = |x, y| (left..left + 3).contains(&x) || (top..top + 3).contains(&y);
    within(left + 3 + right, top + 3 + bottom, Lattice::Square, is_hole)
}

fn within(
    width: i32,
    height: i32,
    lattice: Lattice,
    is_hole: impl Fn(i32, i32) -> bool,
) -> Result<Board> {
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    Board::new(cells.filter(|&(x, y)| is_hole(x, y)), lattice)
}
