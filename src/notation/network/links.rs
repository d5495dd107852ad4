//! Lists of edges, and lists of lines of three. A *link* is either, and has `N` holes.
//!
//! A row that could be read in two ways is refused. For instance, `0 1 2` among edges may be an edge with a weight,
//! a vertex with its neighbours, or a line.

use super::syntax::{Kind, Node, entries, has_colon, parse, values};
use crate::error::{Error, Result, bail};
use crate::game::{Board, Hole, Links, check_hole_count, check_link};
use crate::notation::text::quoted;

/// The headings of the columns that hold the holes of a table, in lower case.
const HEADINGS: [&str; 12] = [
    "source target",
    "source destination",
    "src dst",
    "from to",
    "start end",
    "node1 node2",
    "vertex1 vertex2",
    "from over to",
    "from middle to",
    "start over end",
    "start middle end",
    "first middle last",
];

/// What has been read so far.
struct List<const N: usize> {
    links: Vec<[String; N]>,
    /// The holes that were named apart from any link.
    lone: Vec<String>,
    /// Whether the text has several lines, so that an error can name one.
    has_lines: bool,
}

/// Reads a list of edges or of lines, whichever `kind` takes.
pub fn read<const N: usize>(text: &str, kind: fn(Vec<[Hole; N]>) -> Links) -> Result<Board> {
    let (nodes, has_lines) = (parse(text, false)?, text.trim().contains('\n'));
    let mut list = List::<N> { links: Vec::new(), lone: Vec::new(), has_lines };
    list.add_all(&nodes)?;
    if list.links.is_empty() && list.lone.is_empty() {
        bail!("no {} is listed", List::<N>::NOUN);
    }
    let lone = Vec::from_iter(list.lone.iter().map(String::as_str));
    let links = Vec::from_iter(list.links.iter().map(|link| link.each_ref().map(String::as_str)));
    Board::of_named(&lone, &links, kind)
}

impl<const N: usize> List<N> {
    const NOUN: &str = if N == 2 { "edge" } else { "line" };

    fn add_all(&mut self, nodes: &[Node]) -> Result<()> {
        let is_break = |node: &Node| matches!(node.kind, Kind::Break);
        let rows = Vec::from_iter(nodes.split(is_break).filter(|row| !values(row).is_empty()));
        // Python prints a list inside the name of its type, as in `EdgeView([(0, 1), (1, 2)])`.
        if let [[list] | [Node { kind: Kind::Word, .. }, list]] = rows[..]
            && let Some(inner) = list.group()
            && inner.iter().any(|node| node.group().is_some() || is_written_link(node))
            && (rows[0].len() == 1 || list.text.starts_with('('))
        {
            return self.add_all(inner);
        } else if let Some(order) =
            rows.first().and_then(|row| order_in_title(row)).filter(|_| N == 2)
        {
            return self.add_listing(order, &rows[1..]);
        } else if N == 2 && has_colon(nodes) {
            return self.add_neighbours(nodes);
        } else if let Some(columns) = Self::columns(&rows) {
            return self.add_table(&columns, &rows);
        }
        let has_two_tuples = |row: &&[Node]| matches!(row, [a, b] if [a, b].iter().all(|it| it.text.starts_with('(')));
        if N == 2 && rows.len() > 1 && rows.iter().all(has_two_tuples) {
            bail!(
                "each row may be two edges, or one edge between two tuples; write edges as `0-1`"
            );
        }
        rows.iter().try_for_each(|row| self.add_row(row))?;
        match rows[..] {
            [first, _, ..] if first.iter().all(|it| it.group().is_none()) && !has_dash(first) => {
                self.check_first_row().map_err(|error| error.at_line(first[0].line))
            }
            _ => Ok(()),
        }
    }

    /// The columns that hold the holes, if the first of `rows` has headings that no later row uses as names.
    fn columns(rows: &[&[Node]]) -> Option<Vec<usize>> {
        let (first, rest) = rows.split_first().filter(|(first, _)| !has_dash(first))?;
        let column = |heading: &str| {
            let is_it = |node: &Node| node.text.eq_ignore_ascii_case(heading);
            let at = cells(first).iter().position(|cell| matches!(cell, [word] if is_it(word)));
            at.filter(|_| !rest.iter().any(|row| row.iter().any(is_it)))
        };
        // A table of lines, with its three headings, is no table of edges.
        let mut longest_first = HEADINGS.iter().rev();
        let found: Option<Vec<_>> =
            longest_first.find_map(|it| it.split(' ').map(column).collect());
        found.filter(|columns| columns.len() == N)
    }

    /// Adds a link for each of `rows` but the first, from these `columns`. The other columns are ignored.
    fn add_table(&mut self, columns: &[usize], rows: &[&[Node]]) -> Result<()> {
        let headings = cells(rows[0]);
        rows[1..].iter().try_for_each(|row| {
            let cells = cells(row);
            let fail = |cause: String| Error::new(cause).at_line(row[0].line);
            if cells.iter().skip(headings.len()).any(|cell| !cell.is_empty()) {
                return Err(fail("this row has more cells than there are headings".into()));
            }
            let hole = |&at: &usize| match cells.get(at) {
                Some([hole]) => Ok(hole),
                _ => Err(fail(format!(
                    "there must be one hole under {}",
                    quoted(headings[at][0].text)
                ))),
            };
            self.add(&columns.iter().map(hole).collect::<Result<Vec<_>>>()?)
        })
    }

    /// Refuses a first row of bare words that may well be headings, or the numbers of vertices and edges.
    fn check_first_row(&self) -> Result<()> {
        let Some((first, rest)) = self.links.split_first() else { return Ok(()) };
        let (row, noun) = (quoted(&first.join(" ")), Self::NOUN);
        let numbers: Option<Vec<usize>> = rest.iter().flatten().map(|it| it.parse().ok()).collect();
        let is_apart = first.iter().all(|name| !rest.as_flattened().contains(name));
        let are_vertices = |all: &[usize], count: usize| {
            [0..count, 1..count.saturating_add(1)]
                .iter()
                .any(|range| all.iter().all(|it| range.contains(it)))
        };
        match (first[0].parse::<usize>(), first[1].parse::<usize>(), numbers) {
            (Ok(vertices), Ok(edges), Some(all))
                if N == 2 && edges == rest.len() && are_vertices(&all, vertices) =>
            {
                bail!(
                    "{row} may count the vertices and the edges; delete it, or write `{vertices}-{edges}`"
                );
            }
            (Err(_), Err(_), numbers)
                if is_apart && (numbers.is_some() || first.iter().all(|it| it.len() > 3)) =>
            {
                let dashed = first.join("-");
                bail!(
                    "{row} may be headings; delete it or, if it is the first {noun}, write `{dashed}`"
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds the `rows` that nauty's `listg` prints for a graph with `order` vertices.
    fn add_listing(&mut self, order: usize, rows: &[&[Node]]) -> Result<()> {
        check_hole_count(order)?;
        if let Some(title) = rows.iter().find(|row| order_in_title(row).is_some()) {
            return Err(Error::new("a second graph begins here; a batch takes graph6")
                .at_line(title[0].line));
        }
        let nodes = rows.concat();
        if has_colon(&nodes) {
            return self.add_neighbours(&nodes);
        }
        let numbers = values(&nodes);
        let counts = [order, numbers.len().saturating_sub(1) / 2].map(|count| count.to_string());
        if numbers.len() % 2 == 1 || !numbers.iter().take(2).map(|it| it.text).eq(&counts) {
            bail!(
                "the numbers of vertices and edges do not fit this listing; make it with `listg -e`"
            );
        }
        numbers[2..].chunks(2).try_for_each(|edge| self.add(edge))?;
        // With the option `-o1`, the vertices are numbered from 1.
        let has = |vertex: usize| self.links.as_flattened().contains(&vertex.to_string());
        let first = usize::from(has(order) && !has(0));
        self.lone.extend((first..first + order).map(|vertex| vertex.to_string()));
        Ok(())
    }

    /// Adds each vertex with its neighbours: `{0: [1, 2]}`, `{0: {1: {}, 2: {}}}` or `0 : 1 2;`.
    fn add_neighbours(&mut self, nodes: &[Node]) -> Result<()> {
        for (vertex, rest) in entries(nodes)? {
            let rest = match values(rest)[..] {
                [Node { kind: Kind::Group(inner), .. }] => inner,
                _ => rest,
            };
            if has_dash(rest) {
                return Err(self.located(vertex, Error::new("a list of neighbours has no dashes")));
            }
            let neighbours = match has_colon(rest) {
                true => entries(rest)?.into_iter().map(|entry| entry.0).collect(),
                false => values(rest),
            };
            self.lone.push(vertex.name().map_err(|error| self.located(vertex, error))?);
            neighbours.into_iter().try_for_each(|other| self.add(&[vertex, other]))?;
        }
        Ok(())
    }

    fn add_row(&mut self, row: &[Node]) -> Result<()> {
        let all = values(row);
        let is_tuple = |node: &&Node| node.group().is_some() && !node.text.starts_with('{');
        if has_colon(row) {
            Err(self.located(all[0], Error::new("a list of lines has no colons")))
        } else if has_dash(row) {
            let is_dash = |node: &Node| matches!(node.kind, Kind::Dash);
            for chain in row.chunk_by(|a, b| is_dash(a) || is_dash(b)) {
                let holes = values(chain);
                match chain {
                    [mark] if !mark.is_value() => {}
                    [group] if is_tuple(&group) => self.add_group(group)?,
                    _ if chain.len() + 1 == 2 * holes.len() => self.add(&holes)?,
                    _ => {
                        return Err(
                            self.located(&chain[0], Error::new("a dash lacks a hole on one side"))
                        );
                    }
                }
            }
            Ok(())
        } else if all.iter().all(is_tuple) {
            all.into_iter().try_for_each(|group| self.add_group(group))
        } else if !self.has_lines && all.iter().all(|node| is_written_link(node)) {
            all.into_iter().try_for_each(|node| self.add_row(&parse(node.text, false)?))
        } else if row.windows(2).any(|two| two.iter().all(Node::is_value)) {
            // If spaces part the holes of a link, then commas part the links.
            let parts = row.split(|node| !node.is_value()).filter(|part| !part.is_empty());
            parts.into_iter().try_for_each(|part| self.add(&values(part)))
        } else {
            self.add(&all)
        }
    }

    /// Adds a link in brackets. One hole alone in square brackets is a hole with no neighbour.
    fn add_group(&mut self, group: &Node) -> Result<()> {
        let nodes = group.group().unwrap_or_default();
        match values(nodes)[..] {
            [] => return Err(self.located(group, Error::new("a pair of brackets is empty"))),
            _ if has_dash(nodes) => return self.add_row(nodes),
            [hole] if group.text.starts_with('[') => {
                self.lone.push(hole.name().map_err(|error| self.located(hole, error))?)
            }
            ref holes => self.add(holes)?,
        }
        Ok(())
    }

    /// Adds one link. Its `holes` may be followed by what networkx and SageMath attach to an edge.
    fn add(&mut self, holes: &[&Node]) -> Result<()> {
        let is_data = |node: &Node| {
            let is_weight = node.text.contains('.') && node.text.parse::<f64>().is_ok();
            node.text.starts_with('{') || node.text == "None" || node.text == "null" || is_weight
        };
        let holes = if holes.len() == N + 1 && is_data(holes[N]) { &holes[..N] } else { holes };
        let link = || {
            let names = holes.iter().map(|hole| hole.name()).collect::<Result<Vec<_>>>()?;
            let (shown, count) = (quoted(&names.join("-")), names.len());
            let link: [String; N] = names.try_into().map_err(|_| {
                Error::new(match (N, count) {
                    (2, 1) => format!("{shown} stands alone; write an edge as `0-1`, and a lone vertex as `[0]`"),
                    (2, 3) => format!(
                        "{shown} has three parts; write an edge as `0-1` with no weight, or give lines of three as lines"
                    ),
                    (2, _) => format!("{shown} has {count} parts; write edges as `0-1 1-2`"),
                    (_, 1 | 2) => format!("{shown} is no line; a line has three holes, the middle one second"),
                    _ => format!("{shown} has {count} holes; write a longer row as its lines of three, `a-b-c b-c-d`"),
                })
            })?;
            check_link(&link.each_ref().map(String::as_str)).map(|()| link)
        };
        self.links.push(link().map_err(|error| self.located(holes[0], error))?);
        Ok(())
    }

    /// Puts the place of `node` in front of an `error`: its line or, if there is just one, the number of its link.
    fn located(&self, node: &Node, error: Error) -> Error {
        match self.has_lines {
            true => error.at_line(node.line),
            false => error.at(format_args!("entry {}", self.links.len() + 1)),
        }
    }
}

/// The cells of a `row` of a table. Commas part them or, if it has none, spaces.
fn cells<'n, 'a>(row: &'n [Node<'a>]) -> Vec<&'n [Node<'a>]> {
    let is_comma = |node: &Node| matches!(node.kind, Kind::Comma);
    if row.iter().any(is_comma) { row.split(is_comma).collect() } else { row.chunks(1).collect() }
}

fn has_dash(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| matches!(node.kind, Kind::Dash))
}

/// Whether `node` is a whole link in quotes, as in `["0-1", "1-2"]`.
fn is_written_link(node: &Node) -> bool {
    matches!(node.kind, Kind::Quoted) && node.text.contains('-')
}

/// The number of vertices, if `row` is a title such as `Graph 1, order 4.`
fn order_in_title(row: &[Node]) -> Option<usize> {
    match Vec::from_iter(values(row).iter().map(|node| node.text))[..] {
        ["Graph", _, "order", order] => order.trim_end_matches('.').parse().ok(),
        _ => None,
    }
}
