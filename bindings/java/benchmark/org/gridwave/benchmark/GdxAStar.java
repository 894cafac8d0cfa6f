package org.gridwave.benchmark;

import com.badlogic.gdx.ai.pfa.Connection;
import com.badlogic.gdx.ai.pfa.DefaultConnection;
import com.badlogic.gdx.ai.pfa.DefaultGraphPath;
import com.badlogic.gdx.ai.pfa.indexed.IndexedAStarPathFinder;
import com.badlogic.gdx.ai.pfa.indexed.IndexedGraph;
import com.badlogic.gdx.utils.Array;

/** gdx-ai's A* with straight steps and the Manhattan distance, on a graph that is built beforehand. */
final class GdxAStar implements IndexedGraph<GdxAStar.Node> {
    static final class Node {
        final int x;
        final int y;
        final Array<Connection<Node>> connections = new Array<>(4);

        Node(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    private final int width;
    private final Node[] nodes;
    private final IndexedAStarPathFinder<Node> finder;
    private final DefaultGraphPath<Node> path = new DefaultGraphPath<>();

    GdxAStar(Scene scene) {
        width = scene.width;
        nodes = new Node[scene.cells.length];
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = scene.cells[i] == 0 ? new Node(i % width, i / width) : null;
        }
        for (Node node : nodes) {
            if (node != null) {
                connect(node, scene.height);
            }
        }
        finder = new IndexedAStarPathFinder<>(this);
    }

    int steps(int[] query) {
        path.clear();
        finder.searchNodePath(nodes[query[1] * width + query[0]], nodes[query[3] * width + query[2]],
                (from, to) -> Math.abs(from.x - to.x) + Math.abs(from.y - to.y), path);
        return path.getCount() - 1;
    }

    @Override
    public Array<Connection<Node>> getConnections(Node node) {
        return node.connections;
    }

    @Override
    public int getIndex(Node node) {
        return node.y * width + node.x;
    }

    @Override
    public int getNodeCount() {
        return nodes.length;
    }

    private void connect(Node node, int height) {
        for (int[] step : TextbookBfs.STEPS) {
            int x = node.x + step[0];
            int y = node.y + step[1];
            if (x >= 0 && y >= 0 && x < width && y < height && nodes[y * width + x] != null) {
                node.connections.add(new DefaultConnection<>(node, nodes[y * width + x]));
            }
        }
    }
}
