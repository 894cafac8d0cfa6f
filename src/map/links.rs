//! Stairs, portals and jumps: one-way edges between any two points.

use super::Bitmap;
use crate::{
    error::{Error, Result},
    geometry::{Point, Rect},
    memory::{Allocator, Buffer, holds},
};

/// A flow field's direction of `FIRST_LINK + k` means the k-th of the links that leave that point.
pub const FIRST_LINK: u8 = 8;

const MOST_LINKS: usize = 1 << 20;
const MOST_FROM_ONE_POINT: usize = 200;
const MOST_EXTRA_COST: u32 = 65_535;
pub(crate) const MOST_GROUPS: usize = 32;
/// With a link for every this many cells, one is never far off. Separate groups would then slow the estimate and hardly
/// raise it, so all the links make one.
const CELLS_PER_LINK_EVERYWHERE: usize = 128;

/// A way from one point to another, and not back. It works while both ends are open, and barriers do not apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Link {
    /// Where it starts.
    pub from: Point,
    /// Where it leads.
    pub to: Point,
    /// What it costs, up to 65,535, on top of a straight step into `to`.
    pub extra_cost: u32,
}

/// Links with nearby ends, which an estimate takes for one link between two boxes.
#[derive(Clone, Copy)]
pub(crate) struct LinkGroup {
    pub from: Rect,
    pub to: Rect,
    pub least_extra_cost: u32,
}

/// The links, by one of their two ends.
struct LinksByEnd {
    /// A bit for each point that is such an end.
    points: Bitmap,
    /// The packed point in the high half and the link's number in the low, sorted.
    keys: Buffer<u64>,
}

holds!(LinksByEnd { points, keys });

impl LinksByEnd {
    fn new(allocator: Allocator, bounds: Rect, ends: impl ExactSizeIterator<Item = Point>) -> Result<Self> {
        let mut points = Bitmap::new(allocator, bounds)?;
        let mut keys = Buffer::new(allocator);
        keys.extend(ends.enumerate().map(|(number, end)| u64::from(end.packed()) << 32 | number as u64))?;
        keys.sort_unstable();
        keys.iter().for_each(|key| points.set(Point::unpack((key >> 32) as u32), true));
        Ok(Self { points, keys })
    }

    #[inline(always)]
    fn at(&self, point: Point) -> &[u64] {
        if !self.points.is_open(point) {
            return &[];
        }
        let packed = u64::from(point.packed());
        let rest = &self.keys[self.keys.partition_point(|key| key >> 32 < packed)..];
        &rest[..rest.iter().take_while(|&key| key >> 32 == packed).count()]
    }
}

pub(crate) struct Links {
    /// As they were given. A link's *number* is its place here.
    pub list: Buffer<Link>,
    /// By where they start and by where they lead. None if there are no links.
    ends: Option<[LinksByEnd; 2]>,
    pub groups: Buffer<LinkGroup>,
    /// Whether some link has none back.
    pub one_way: bool,
}

holds!(Links { list, ends, groups } besides { one_way });

impl Links {
    pub fn none(allocator: Allocator) -> Self {
        Self { list: Buffer::new(allocator), ends: None, groups: Buffer::new(allocator), one_way: false }
    }

    pub fn new(allocator: Allocator, bounds: Rect, list: &[Link]) -> Result<Self> {
        let mut links = Self::none(allocator);
        if list.len() > MOST_LINKS {
            return Err(Error::TooManyLinks);
        } else if !list.iter().all(|link| bounds.contains(link.from) && bounds.contains(link.to)) {
            return Err(Error::LinkOutside);
        } else if list.iter().any(|link| link.extra_cost > MOST_EXTRA_COST) {
            return Err(Error::LinkCost);
        } else if list.is_empty() {
            return Ok(links);
        }
        let starts = LinksByEnd::new(allocator, bounds, list.iter().map(|link| link.from))?;
        if starts.keys.chunk_by(|a, b| a >> 32 == b >> 32).any(|shared| shared.len() > MOST_FROM_ONE_POINT) {
            return Err(Error::LinksFromPoint);
        }
        links.one_way =
            list.iter().any(|link| starts.at(link.to).iter().all(|&back| list[back as u32 as usize].to != link.from));
        links.ends = Some([starts, LinksByEnd::new(allocator, bounds, list.iter().map(|link| link.to))?]);
        links.list.extend(list.iter().copied())?;

        let mut numbers = Buffer::new(allocator);
        numbers.extend(0..list.len() as u32)?;
        let are_everywhere = list.len() > MOST_GROUPS / 4 && list.len() * CELLS_PER_LINK_EVERYWHERE >= bounds.area();
        links.group(&mut numbers, if are_everywhere { 1 } else { MOST_GROUPS })?;
        Ok(links)
    }

    /// Makes at most `groups` groups, by halving the links along whichever of their four coordinates varies most.
    fn group(&mut self, numbers: &mut [u32], groups: usize) -> Result<()> {
        let members = numbers.iter().map(|&number| self.list[number as usize]);
        let alone = |link: Link| LinkGroup {
            from: Rect::at(link.from, 1, 1),
            to: Rect::at(link.to, 1, 1),
            least_extra_cost: link.extra_cost,
        };
        let merged = |a: LinkGroup, b: LinkGroup| LinkGroup {
            from: a.from.union(b.from),
            to: a.to.union(b.to),
            least_extra_cost: a.least_extra_cost.min(b.least_extra_cost),
        };
        let whole = members.map(alone).reduce(merged).expect("no half is empty");
        if groups == 1 || numbers.len() == 1 {
            return self.groups.push(whole);
        }
        let spans = [whole.from.width(), whole.from.height(), whole.to.width(), whole.to.height()];
        let axis = (0..4).max_by_key(|&axis| spans[axis]).unwrap_or(0);
        let middle = numbers.len() / 2;
        numbers.select_nth_unstable_by_key(middle, |&number| {
            let Link { from, to, .. } = self.list[number as usize];
            ([from.x, from.y, to.x, to.y][axis], number)
        });
        let (lower, upper) = numbers.split_at_mut(middle);
        self.group(lower, groups / 2)?;
        self.group(upper, groups / 2)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.ends.is_none()
    }

    /// The numbers of the links that leave `point`, or if `INWARD` that lead to it, in order.
    #[inline(always)]
    pub fn at<const INWARD: bool>(&self, point: Point) -> impl ExactSizeIterator<Item = usize> + Clone {
        let keys = self.ends.as_ref().map_or(&[][..], |ends| ends[usize::from(INWARD)].at(point));
        keys.iter().map(|&key| key as u32 as usize)
    }

    /// How many of those there are.
    #[inline(always)]
    pub fn count(&self, point: Point, inward: bool) -> usize {
        match &self.ends {
            Some(ends) => ends[usize::from(inward)].at(point).len(),
            None => 0,
        }
    }

    /// Which of the 16 points from `first` eastward have any such link.
    #[inline(always)]
    pub fn sixteen(&self, first: Point, inward: bool) -> u16 {
        self.ends.as_ref().map_or(0, |ends| ends[usize::from(inward)].points.sixteen(first))
    }

    /// What a flow field calls the link with this number.
    pub fn direction(&self, number: usize) -> u8 {
        FIRST_LINK + self.at::<false>(self.list[number].from).take_while(|&other| other != number).count() as u8
    }
}
