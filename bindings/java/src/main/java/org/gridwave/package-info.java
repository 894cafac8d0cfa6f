/**
 * Exact shortest paths on 2D grids.
 *
 * <p>There are three ways in: {@link org.gridwave.Gridwave} answers one question straight from an array, a
 * {@link org.gridwave.Grid} is a map that is asked many times and edited, and an {@link org.gridwave.Index} is a map
 * that never changes, built for the fastest queries. A {@link org.gridwave.Searcher} queries the last two.
 *
 * <p>These hold everywhere:
 *
 * <ul>
 *   <li>x is the column, y the row, and (0, 0) the top left.
 *   <li>"No path" and its like are values of {@link org.gridwave.Status}. A bad argument, such as a point outside
 *       the map, throws {@link java.lang.IllegalArgumentException}, and a null one
 *       {@link java.lang.NullPointerException}. A closed object throws {@link java.lang.IllegalStateException}. A lack
 *       of native memory throws {@link java.lang.OutOfMemoryError}. A native library that is missing or too old throws
 *       {@link java.lang.UnsatisfiedLinkError}. Other failures throw {@link org.gridwave.GridwaveException}.
 *   <li>Every object may be used from any thread; a {@link org.gridwave.RouteBuffer} by one at a time.
 *   <li>The same cells, rules and query give the same answer from the same method and version, on every machine.
 * </ul>
 */
package org.gridwave;
