package org.gridwave;

/** The length of a diagonal step. */
public enum Diagonal {
    /** The square root of 2. */
    SQRT2,
    /** The same as a straight step. */
    ONE
}
