package org.gridwave;

/** The length of a diagonal step. */
public enum Diagonal {
    /** The square root of 2. */
    SQRT2, // GW_DIAGONAL_SQRT2
    /** The same as a straight step. */
    ONE // GW_DIAGONAL_ONE
}
