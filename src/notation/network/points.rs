//! The points at which the holes of a board with no lattice are drawn.

use super::syntax::{Kind, Node, entries, has_colon, parse, values};
use crate::error::{Error, Result, bail};
use crate::game::Board;
use crate::notation::text::{quoted, tidy_text};
use crate::notation::{Labels, Notation};

/// `board` with the points that `text` gives: `a 0 0, b 1 0`, a row for each hole, `{"a": [0, 0]}`, or, if the
/// holes are numbered, a list of pairs in their order.
pub fn read(board: &Board, text: &str) -> Result<Board> {
    let Some(network) = board.network() else { return board.with_points(&[]) };
    let (text, labels) = (tidy_text(text)?, Labels::new(board, Notation::Cells));
    let all = parse(&text, true)?;
    let nodes = match values(&all)[..] {
        [Node { kind: Kind::Group(inner), .. }] => inner,
        _ => &all,
    };
    let rows: Vec<(Option<&Node>, Vec<&Node>)> = if has_colon(nodes) {
        entries(nodes)?.into_iter().map(|(hole, rest)| (Some(hole), words(rest))).collect()
    } else if values(nodes).iter().all(|node| node.group().is_some()) {
        values(nodes).into_iter().map(|row| named(words(std::slice::from_ref(row)))).collect()
    } else {
        let words = words(nodes);
        let has_heading = words.get(1).is_some_and(|word| word.text.eq_ignore_ascii_case("x"));
        words
            .chunks(3)
            .skip(has_heading.into())
            .map(|row| (Some(row[0]), row[1..].to_vec()))
            .collect()
    };
    let is_numbered = network.names.iter().all(|name| name.parse::<u32>().is_ok());
    let mut points = vec![None; board.hole_count()];
    for (number, (hole, numbers)) in rows.into_iter().enumerate() {
        let index = match hole {
            Some(hole) => labels.read(&hole.name()?)?.index(),
            None if !is_numbered => bail!("the holes have names, so give each point with its hole"),
            None if number < points.len() => number,
            None => bail!("there are more points than the {} holes", points.len()),
        };
        let name = quoted(&network.names[index]);
        let numbers: Result<Vec<f64>, _> = numbers.iter().map(|word| word.text.parse()).collect();
        let Ok(&[x, y]) = numbers.as_deref() else {
            bail!("the point of {name} is not two numbers")
        };
        if points[index].replace((x, y)).is_some() {
            bail!("{name} has two points");
        }
    }
    let point = |(point, name): (Option<_>, &String)| {
        point.ok_or_else(|| Error::new(format!("{} has no point", quoted(name))))
    };
    board.with_points(
        &points.into_iter().zip(&network.names).map(point).collect::<Result<Vec<_>>>()?,
    )
}

/// The words of `nodes`, at any depth, but not the name of a type, such as `array` in `array([0., 1.])`.
fn words<'n, 'a>(nodes: &'n [Node<'a>]) -> Vec<&'n Node<'a>> {
    let is_type = |node: &Node| node.text == "array" || node.text.starts_with("np.");
    let own = values(nodes).into_iter().filter(|node| !is_type(node));
    own.flat_map(|node| node.group().map_or_else(|| vec![node], words)).collect()
}

/// Splits off the first of three `words`, which is the hole.
fn named<T>(mut words: Vec<T>) -> (Option<T>, Vec<T>) {
    ((words.len() == 3).then(|| words.remove(0)), words)
}

/// The points that were stated for `board`, as [`read`] takes them.
pub fn write(board: &Board) -> Option<String> {
    let network = board.network()?;
    let rows = network.names.iter().zip(network.stated_points.as_ref()?);
    Some(Vec::from_iter(rows.map(|(name, (x, y))| format!("{name} {x} {y}"))).join(", "))
}
