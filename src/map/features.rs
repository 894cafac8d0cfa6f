//! What a world has besides walls and terrain, and which fast paths that leaves open.
//!
//! [`Steps`](super::Steps) and [`Patch`](super::Patch) are right under every rule. Any code that goes round them asks
//! one of the questions here first. Each question lists the features that it tolerates, so a new feature turns every
//! fast path off until it is added to that list.

use crate::rules::{Pricing, Rules};
use std::ops::BitOr;

/// A set of features. A layer works its own out once, and a query adds its overlay.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Features(u8);

impl Features {
    pub const NONE: Self = Self(0);
    pub const HEXAGONS: Self = Self(1);
    pub const SEAMS: Self = Self(2);
    /// Steps that are too steep count as barriers.
    pub const BARRIERS: Self = Self(4);
    pub const LINKS: Self = Self(8);
    pub const OVERLAY: Self = Self(16);
    pub const OWN_PRICES: Self = Self(32);
    pub const MEAN: Self = Self(64);
    /// Heights that have a price.
    pub const SLOPES: Self = Self(128);
    /// These change what a step costs only where the terrain is uneven.
    const OF_TERRAIN: Self = Self(Self::OWN_PRICES.0 | Self::MEAN.0);

    pub fn of(rules: &Rules, has_own_prices: bool, has_heights: bool) -> Self {
        Self::NONE
            .with(Self::HEXAGONS, rules.moves.is_hex())
            .with(Self::SEAMS, rules.wrap_x || rules.wrap_y)
            .with(Self::BARRIERS, rules.has_barriers() || has_heights && rules.slopes.have_limit())
            .with(Self::OWN_PRICES, has_own_prices)
            .with(Self::MEAN, rules.pricing == Pricing::Mean)
            .with(Self::SLOPES, has_heights && rules.slopes.have_price())
    }

    #[inline(always)]
    pub fn with(self, feature: Self, present: bool) -> Self {
        Self(if present { self.0 | feature.0 } else { self.0 & !feature.0 })
    }

    /// Whether it has any of `features`.
    #[inline(always)]
    pub fn has(self, features: Self) -> bool {
        self.0 & features.0 != 0
    }

    #[inline(always)]
    fn are_among(self, tolerated: Self) -> bool {
        self.0 & !tolerated.0 == 0
    }

    /// Whether the world is *plain*: flat squares, with no rule but walls and terrain.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.are_among(Self::OF_TERRAIN)
    }

    /// Whether the engines for even ground can run, once an overlay has been merged into their bitmaps.
    #[inline(always)]
    pub fn is_plain_under_overlay(self) -> bool {
        self.are_among(Self::OF_TERRAIN | Self::OVERLAY)
    }

    /// Whether the world can become plain with no change of rules, and so needs the bitmaps that jumps read.
    pub fn can_become_plain(self) -> bool {
        self.are_among(Self::OF_TERRAIN | Self::LINKS)
    }

    /// Whether the layer's open points alone tell which neighbours have a step between them.
    #[inline(always)]
    pub fn only_walls_bar_steps(self) -> bool {
        self.are_among(Self::OF_TERRAIN | Self::SLOPES | Self::HEXAGONS | Self::SEAMS | Self::LINKS)
    }

    /// Whether that holds wherever the overlay is 0.
    #[inline(always)]
    pub fn only_walls_and_overlay_bar_steps(self) -> bool {
        self.with(Self::OVERLAY, false).only_walls_bar_steps()
    }

    /// Whether each step costs its length times a whole number, which belongs to the point that it enters.
    #[inline(always)]
    pub fn has_whole_costs(self) -> bool {
        self.are_among(Self::HEXAGONS | Self::SEAMS | Self::BARRIERS | Self::LINKS | Self::OVERLAY)
    }

    /// Whether a step's cost depends only on its length and on the point that it enters.
    #[inline(always)]
    pub fn prices_by_entry(self) -> bool {
        self.with(Self::OWN_PRICES, false).has_whole_costs()
    }

    /// Whether, links aside, walls alone bar steps, none crosses a seam, and each pays for the point that it enters.
    #[inline(always)]
    pub fn has_only_walls_and_entry_prices(self) -> bool {
        self.are_among(Self::OWN_PRICES | Self::HEXAGONS | Self::LINKS)
    }

    /// Whether a point can have a successor that is not next to it in the array.
    #[inline(always)]
    pub fn has_leaps(self) -> bool {
        self.has(Self::SEAMS | Self::LINKS)
    }
}

impl BitOr for Features {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
