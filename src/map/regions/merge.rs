//! Makes the ports and labels of a square from those of its four children.

use super::{
    joins::Joins,
    level::{Level, Port, Side},
    sets::Sets,
};
use crate::{geometry::Point, map::Layer};

impl Level {
    /// Works out `square` from its four children in `below`.
    ///
    /// The children's labels are put in one set wherever two ports face each other across an inner border and are
    /// joined. The sets that reach an outer side are numbered first, and become the labels of the square's ports.
    pub fn merge(&mut self, square: Point, below: &mut Self, layer: &Layer, joins: &Joins, scratch: &mut [u32]) {
        let children = [0, 1, 2, 3].map(|child| Point::new(square.x * 2 + child % 2, square.y * 2 + child / 2));
        // The children's labels are numbered one after another, and those numbers are the members of the sets.
        let mut labels_before = [0; 5];
        for (child, &place) in children.iter().enumerate() {
            labels_before[child + 1] = labels_before[child] + below.label_count(place);
        }
        // The ports on side `facing` of the two children along `side`, each with its label made distinct.
        let ports = |side: Side, facing: Side| {
            let below = &*below;
            side.children().into_iter().flat_map(move |child| {
                let ports = below.ports(children[child], facing).iter();
                ports.map(move |&port| (port, u32::from(port.label) + labels_before[child]))
            })
        };
        let centre = Point::new(children[3].x * below.size, children[3].y * below.size);
        let mut sets = Sets::new(scratch, labels_before[4] as usize);
        for side in [Side::North, Side::West] {
            // Each border is taken whole, so that a diagonal step across the centre is seen too.
            let border = InnerBorder { layer, joins, side, centre };
            // The ports on both sides of it are in order, so one walk along each finds all the pairs that touch.
            let mut across = ports(side.opposite(), side);
            let mut other = across.next();
            // With diagonal joins, ports touch even if one starts just past the end of the other.
            let slack = u16::from(joins.diagonal);
            for (port, member) in ports(side, side.opposite()) {
                while other.is_some_and(|(other, _)| other.last + slack < port.first) {
                    other = across.next();
                }
                let touching =
                    other.into_iter().chain(across.clone()).take_while(|(other, _)| other.first <= port.last + slack);
                touching
                    .filter(|&(other, _)| border.joins(port, other))
                    .for_each(|(_, other)| sets.join(member, other));
            }
        }
        for side in Side::ALL {
            let outer = ports(side, side).map(|(port, member)| Port { label: sets.number(member) as u16, ..port });
            self.set_ports(square, side, outer);
        }
        self.set_label_count(square, sets.numbered);

        // A set's lowest member comes first, and so starts its extent.
        for (child, &place) in children.iter().enumerate() {
            for (label, member) in (0..).zip(labels_before[child]..labels_before[child + 1]) {
                let parent = sets.number(member);
                below.set_parent_label(place, label, parent);
                let own = below.extent(place, label);
                let extent = if sets.root(member) == member { own } else { own.union(self.extent(square, parent)) };
                self.set_extent(square, parent, extent);
            }
        }
    }
}

/// The line between a square's upper and lower children if `side` is north, or its left and right ones if it is west.
struct InnerBorder<'a> {
    layer: &'a Layer,
    joins: &'a Joins,
    side: Side,
    centre: Point,
}

impl InnerBorder<'_> {
    /// Whether a port before the line is joined to one after it that it touches.
    fn joins(&self, before: Port, after: Port) -> bool {
        if self.layer.features.only_walls_bar_steps() && before.first <= after.last && after.first <= before.last {
            return true;
        }
        // Otherwise try each point of one against the up to three points of the other that are next to it.
        let point = |along: u16, back: i32| match self.side {
            Side::North => Point::new(along.into(), self.centre.y - back),
            _ => Point::new(self.centre.x - back, along.into()),
        };
        let within_one =
            |first: u16, last: u16, port: Port| port.first.max(first.saturating_sub(1))..=port.last.min(last + 1);
        within_one(after.first, after.last, before).any(|from| {
            within_one(from, from, after).any(|to| self.joins.are_joined(self.layer, point(from, 1), point(to, 0)))
        })
    }
}
