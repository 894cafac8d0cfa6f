package org.gridwave;

/** What a grid knows of two points without searching. */
public enum Connectivity {
    /** A path leads from the start to the goal. */
    CONNECTED,
    /** None does, or either end is blocked. */
    DISCONNECTED,
    /** Only a search can tell. This needs a one-way barrier, or a link with none back. */
    UNSURE
}
