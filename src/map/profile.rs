//! All that a grid keeps for one kind of unit.

use super::{
    Landmarks, Layer, Link, Regions, Source,
    footprint::Scratch,
    hash::{Hashes, hash_settings},
    heights::check_slopes,
    links::Links,
    mix,
    plane::Plane,
};
use crate::{
    cost::Price,
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, holds},
    outcome::Outcome,
    rules::{Layout, Rules},
    simd::Backend,
};

/// A layer with its connected regions.
pub(crate) struct Profile {
    pub layer: Layer,
    pub regions: Regions,
    /// None until it is prepared.
    pub landmarks: Option<Landmarks>,
    /// A hash of the size, the rules and the links, and those of the cells.
    pub settings_hash: u64,
    pub hashes: Hashes,
    one_way_steps: bool,
}

holds!(Profile { layer, regions, landmarks, hashes } besides { settings_hash, one_way_steps });

impl Profile {
    /// `own` has the own price of each cell, or is absent.
    pub(super) fn new(
        allocator: Allocator,
        backend: Backend,
        source: &Source<'_>,
        rules: &Rules,
        links: &[Link],
        own: Plane<Price>,
    ) -> Result<Self> {
        let bounds = source.cells.bounds();
        if let Some(heights) = source.heights {
            check_slopes(rules.slopes, &Layout::new(bounds, rules)?, bounds, &|cell| heights.get(cell).unwrap_or(0.0))?;
        }
        let mut layer = Layer::editable(allocator, backend, source, rules, own)?;
        layer.set_links(Links::new(allocator, bounds, links)?);
        let regions = Regions::new(allocator, &layer)?;
        let mut hashes = Hashes::new(allocator, bounds)?;
        hashes.update(source, layer.own_prices(), bounds);
        let [climb, drop] = rules.slopes.limits();
        let one_way_steps =
            rules.barriers.iter().any(|barrier| barrier.is_one_way()) || layer.heights.is_some() && climb != drop;
        Ok(Self { settings_hash: hash_settings(&layer), hashes, layer, regions, landmarks: None, one_way_steps })
    }

    /// A new profile with the same links and own prices.
    pub(super) fn remade(&self, allocator: Allocator, source: &Source<'_>, rules: &Rules) -> Result<Self> {
        let own = self.layer.own_prices().try_clone(allocator)?;
        Self::new(allocator, self.layer.backend, source, rules, &self.layer.links.list, own)
    }

    /// A hash of all that it is made from.
    pub fn fingerprint(&self) -> u64 {
        mix(self.hashes.whole()) ^ self.settings_hash
    }

    /// On an error nothing changes.
    pub fn set_links(&mut self, allocator: Allocator, links: &[Link]) -> Result<()> {
        let links = Links::new(allocator, self.layer.bounds(), links)?;
        self.regions.set_links(allocator, &self.layer, &links.list)?;
        self.layer.set_links(links);
        let settings_hash = hash_settings(&self.layer);
        // Landmarks know links by their numbers.
        self.landmarks.take_if(|_| settings_hash != self.settings_hash);
        self.settings_hash = settings_hash;
        Ok(())
    }

    /// Catches up with the `changed` cells, or own prices or heights.
    pub(super) fn update(&mut self, source: &Source<'_>, changed: Rect, scratch: &mut Scratch) {
        self.hashes.update(source, self.layer.own_prices(), changed);
        let mut points = self.layer.covering(changed);
        if self.layer.heights.is_some() {
            self.layer.layout.pieces(points).for_each(|points| self.layer.update_heights(source, points, scratch));
            // A height also decides whether the steps onto it are too steep.
            points = points.padded(self.layer.rules.slopes.have_limit().into());
        }
        let pieces = self.layer.layout.pieces(points);
        pieces.clone().for_each(|points| self.layer.update(&source.cells, points, scratch));
        self.regions.update(&self.layer, pieces);
    }

    /// Its landmarks, if some of them hold for it as it stands.
    #[inline(always)]
    pub fn usable_landmarks(&self) -> Option<&Landmarks> {
        self.landmarks
            .as_ref()
            .filter(|landmarks| landmarks.hashes.whole() == self.hashes.whole() && landmarks.sound() != 0)
    }

    /// Whether some step or link may have none back, so that joined points need not reach each other.
    pub fn is_one_way(&self) -> bool {
        self.one_way_steps || self.layer.links.one_way
    }

    /// Whether a path leads from one open point to another, as far as that is known without a search.
    pub fn connected(&self, start: Point, goal: Point) -> Outcome {
        let [from, to] = [start, goal].map(|point| self.regions.at(&self.layer, point));
        if !from.is_joined_to(&to) {
            Outcome::NoPath
        } else if !self.is_one_way() || start == goal || !self.one_way_steps && from.first == to.first {
            Outcome::Found
        } else {
            Outcome::Unsure
        }
    }
}
