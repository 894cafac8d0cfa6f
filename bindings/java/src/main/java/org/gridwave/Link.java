package org.gridwave;

import java.util.Objects;

/**
 * A one-way stair, portal or jump, for {@link Grid#setLinks}. It works while both ends are open, whatever the barriers.
 * Immutable.
 */
public final class Link {
    private final Point from;
    private final Point to;
    private final int extraCost;

    /**
     * Makes a link that costs as much as a straight step into its far end.
     *
     * @param from where a unit takes it
     * @param to where the unit arrives
     */
    public Link(Point from, Point to) {
        this(from, to, 0);
    }

    /**
     * Makes a link that costs more than a straight step into its far end.
     *
     * @param from where a unit takes it
     * @param to where the unit arrives
     * @param extraCost how much more, from 0 to 65535
     */
    public Link(Point from, Point to, int extraCost) {
        this.from = Objects.requireNonNull(from, "from");
        this.to = Objects.requireNonNull(to, "to");
        this.extraCost = extraCost;
    }

    /**
     * Where a unit takes the link.
     *
     * @return the near end
     */
    public Point from() {
        return from;
    }

    /**
     * Where the unit arrives.
     *
     * @return the far end
     */
    public Point to() {
        return to;
    }

    /**
     * What the link costs beyond a straight step into its far end.
     *
     * @return the extra cost
     */
    public int extraCost() {
        return extraCost;
    }

    /**
     * The way back.
     *
     * @return a link with the ends swapped and the same extra cost
     */
    public Link reversed() {
        return new Link(to, from, extraCost);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Link)) {
            return false;
        }
        Link that = (Link) other;
        return from.equals(that.from) && to.equals(that.to) && extraCost == that.extraCost;
    }

    @Override
    public int hashCode() {
        return Objects.hash(from, to, extraCost);
    }

    @Override
    public String toString() {
        return from + " to " + to + " at extra cost " + extraCost;
    }
}
