//! The cheapest costs, by Dijkstra's algorithm, and the cost of a given path.

use super::{Model, model::real, terms::*};
use std::{cmp::Reverse, collections::BinaryHeap};

impl Model {
    fn dijkstra<Moves: Iterator<Item = (Cell, u64)>>(
        &self,
        sources: impl Iterator<Item = Cell>,
        moves: impl Fn(Cell) -> Moves,
    ) -> Vec<f64> {
        let mut best = vec![u64::MAX; self.area()];
        let mut waiting = BinaryHeap::new();
        for source in sources {
            best[self.index(source)] = 0;
            waiting.push(Reverse((0, source)));
        }
        while let Some(Reverse((cost, here))) = waiting.pop() {
            if cost > best[self.index(here)] {
                continue;
            }
            moves(here).for_each(|(next, more)| {
                if cost + more < best[self.index(next)] {
                    best[self.index(next)] = cost + more;
                    waiting.push(Reverse((cost + more, next)));
                }
            });
        }
        let reported =
            |(point, cost)| if cost == u64::MAX || !self.is_open(point) { f64::INFINITY } else { real(cost) };
        self.cells().zip(best).map(reported).collect()
    }

    /// The cost from `start` to each point, or infinity. A blocked start is left by one step, and is not reached.
    pub fn outward(&self, start: Cell) -> Vec<f64> {
        self.dijkstra([start].into_iter(), |point| self.moves_from(point))
    }

    /// The cost from each point to the nearest of the `ends` that is open, or infinity.
    pub fn inward(&self, ends: &[Cell]) -> Vec<f64> {
        self.dijkstra(ends.iter().copied().filter(|&end| self.is_open(end)), |point| self.moves_to(point))
    }

    /// The cost of walking these cells without links, if each step is legal.
    pub fn walk(&self, cells: &[Cell]) -> Result<f64, String> {
        self.travel(cells, &vec![None; cells.len()])
    }

    /// The cost of passing these cells, each reached by its link or else by a step, if each move is legal.
    pub fn travel(&self, cells: &[Cell], links: &[Option<usize>]) -> Result<f64, String> {
        let mut sum = 0;
        for (pair, link) in cells.windows(2).zip(links.iter().skip(1)) {
            let made = match *link {
                Some(position) => self.jump(position).filter(|_| self.unit.links[position].from == pair[0]),
                None => self.direction(pair[0], pair[1]).and_then(|direction| self.step(pair[0], direction)),
            };
            let made = made.filter(|&(to, _)| to == pair[1]);
            sum += made.ok_or_else(|| format!("illegal move {pair:?}, by link {link:?}"))?.1;
        }
        Ok(real(sum))
    }
}
