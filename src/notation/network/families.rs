//! The families of boards that have names and no lattice. Their holes are numbered from 1, or named by where they lie.

use std::f64::consts::TAU;

use crate::error::{Result, bail};
use crate::game::{Board, Hole, Links, Network, check_hole_count};

/// A ring of `holes` holes, numbered clockwise from the top.
pub fn cycle(holes: i32) -> Result<Board> {
    if holes < 3 {
        bail!("a cycle has at least 3 holes");
    }
    let hole = |at: i32| {
        ((at % holes + 1).to_string(), on_circle(1.0, f64::from(at % holes) / f64::from(holes)))
    };
    let edges = (0..holes).map(|at| [hole(at), hole(at + 1)]);
    drawn(format!("cycle{holes}"), edges.collect(), Links::Edges)
}

/// The five-pointed star: five straight rows of four holes. Its tips are 1 to 5, and its crossings 6 to 10.
pub fn star() -> Result<Board> {
    let inner = (TAU / 5.0).cos() / (TAU / 10.0).cos();
    let tip = |at: i32| ((at % 5 + 1).to_string(), on_circle(1.0, f64::from(at % 5) / 5.0));
    let crossing =
        |at: i32| ((at % 5 + 6).to_string(), on_circle(inner, (f64::from(at % 5) + 0.5) / 5.0));
    let row = |at| {
        [[tip(at), crossing(at), crossing(at + 1)], [crossing(at), crossing(at + 1), tip(at + 2)]]
    };
    drawn("star".into(), (0..5).flat_map(row).collect(), Links::Lines)
}

/// A rectangle whose rows and columns close into rings. A hole is named by its column and its row, as a cell is.
pub fn torus(width: i32, height: i32) -> Result<Board> {
    if width.min(height) < 3 {
        bail!("a torus has at least 3 rows and 3 columns");
    }
    boxed(format!("torus{width}x{height}"), &[width, height], true)
}

/// A block of holes with jumps along its three axes. A hole is named by its column, its row and its layer.
pub fn cuboid(sides: [i32; 3]) -> Result<Board> {
    boxed(format!("cuboid{}x{}x{}", sides[0], sides[1], sides[2]), &sides, false)
}

/// The holes of a box with these `sides`. Its layers are drawn one above the other, each a little to the right.
fn boxed(name: String, sides: &[i32], wraps: bool) -> Result<Board> {
    let count: i32 = sides.iter().product();
    check_hole_count(count as usize)?;
    let cell = |index: i32| {
        let strides =
            sides.iter().scan(1, |stride, side| Some(std::mem::replace(stride, *stride * side)));
        Vec::from_iter(strides.zip(sides).map(|(stride, side)| index / stride % side))
    };
    let hole = |cell: &[i32]| {
        let between = if sides.iter().any(|&side| side > 9) { ":" } else { "" };
        let name = Vec::from_iter(cell.iter().map(|at| (at + 1).to_string())).join(between);
        let [x, y] = [cell[0], cell[1]].map(f64::from);
        let point = match cell.get(2) {
            None => (x, y),
            Some(&layer) => {
                (1.4 * x + 0.7 * y, 0.72 * (y + f64::from(layer) * (f64::from(sides[1]) + 0.6)))
            }
        };
        (name, point)
    };
    let mut lines = Vec::new();
    for middle in (0..count).map(cell) {
        for (axis, &side) in sides.iter().enumerate() {
            if wraps || (1..side - 1).contains(&middle[axis]) {
                lines.push([side - 1, 0, 1].map(|step| {
                    let mut cell = middle.clone();
                    cell[axis] = (cell[axis] + step) % side;
                    hole(&cell)
                }));
            }
        }
    }
    if lines.is_empty() {
        bail!("a cuboid needs a side of 3 or more, or no peg could jump");
    }
    drawn(name, lines, Links::Lines)
}

fn on_circle(radius: f64, turns: f64) -> (f64, f64) {
    let (sin, cos) = (TAU * turns).sin_cos();
    (radius * sin, radius * cos)
}

/// The board of the `family` whose `links` give each hole as its name and its point.
fn drawn<const N: usize>(
    family: String,
    links: Vec<[(String, (f64, f64)); N]>,
    kind: fn(Vec<[Hole; N]>) -> Links,
) -> Result<Board> {
    let names =
        Vec::from_iter(links.iter().map(|link| link.each_ref().map(|hole| hole.0.as_str())));
    let mut network = Network::of_named(&[], &names, kind)?;
    network.family = Some(family);
    let point =
        |name: &String| links.iter().flatten().find(|hole| hole.0 == *name).map(|hole| hole.1);
    Board::of_network(network.with_points(&Vec::from_iter(network.names.iter().filter_map(point)))?)
}
