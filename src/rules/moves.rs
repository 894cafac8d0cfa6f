//! The kinds of step that a unit may take.

/// Which steps a unit may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Straight steps only.
    #[default]
    Four,
    /// Diagonal steps too, where both cells beside the step are open.
    Eight,
    /// Diagonal steps too, where at least one cell beside the step is open.
    EightCutCorners,
    /// Diagonal steps too, even between two walls.
    EightSqueeze,
    /// Hexagons in axial coordinates: every direction but south-east and north-west.
    HexAxial,
    /// Hexagons with pointy tops, the odd rows half a cell to the right: every direction but north and south.
    HexOddRows,
    /// As [`Self::HexOddRows`], with the even rows moved instead.
    HexEvenRows,
    /// Hexagons with flat tops, the odd columns half a cell down: every direction but east and west.
    HexOddColumns,
    /// As [`Self::HexOddColumns`], with the even columns moved instead.
    HexEvenColumns,
}

impl Moves {
    /// In the order of the C constants.
    pub(crate) const ALL: [Self; 9] = [
        Self::Four,
        Self::Eight,
        Self::EightCutCorners,
        Self::EightSqueeze,
        Self::HexAxial,
        Self::HexOddRows,
        Self::HexEvenRows,
        Self::HexOddColumns,
        Self::HexEvenColumns,
    ];

    #[inline(always)]
    pub(crate) const fn is_hex(self) -> bool {
        self as usize >= Self::HexAxial as usize
    }

    #[inline(always)]
    pub(crate) const fn staggers_rows(self) -> bool {
        matches!(self, Self::HexOddRows | Self::HexEvenRows)
    }

    #[inline(always)]
    pub(crate) const fn staggers_columns(self) -> bool {
        matches!(self, Self::HexOddColumns | Self::HexEvenColumns)
    }

    pub(crate) const fn cuts_corners(self) -> bool {
        matches!(self, Self::EightCutCorners | Self::EightSqueeze)
    }
}

/// The length of a diagonal step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagonal {
    /// The square root of 2.
    #[default]
    Sqrt2,
    /// The same as a straight step.
    One,
}
