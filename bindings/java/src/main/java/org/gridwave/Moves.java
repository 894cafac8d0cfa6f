package org.gridwave;

/** The steps that a unit may take. */
public enum Moves {
    /** Straight steps only. */
    FOUR,
    /** Diagonal steps too, where both cells beside the step are open. */
    EIGHT,
    /** Diagonal steps too, where at least one cell beside the step is open. */
    EIGHT_CUT_CORNERS,
    /** Diagonal steps too, even between two walls. */
    EIGHT_SQUEEZE
}
