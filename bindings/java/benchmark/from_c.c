/* The benchmark's queries, asked from C. JMH calls one whole pass at a time, so both languages share one clock. */
#include <gridwave.h>
#include <stdlib.h>

typedef struct {
    gw_grid *grid;
    gw_index *index;
    gw_searcher *searcher;
    gw_point *path;
    int32_t capacity;
} Client;

void client_destroy(Client *client) {
    gw_searcher_destroy(client->searcher);
    gw_index_destroy(client->index);
    gw_grid_destroy(client->grid);
    free(client->path);
    free(client);
}

Client *client_create(const uint8_t *cells, int32_t width, int32_t height, uint32_t moves, int32_t indexed) {
    const gw_rules rules = {.size = sizeof rules, .moves = moves};
    Client *client = calloc(1, sizeof *client);
    if (!client) return NULL;
    client->capacity = width * height;
    client->path = malloc((size_t)client->capacity * sizeof *client->path);
    if (client->path && gw_grid_create(cells, width, height, 0, &rules, NULL, &client->grid) == GW_OK &&
        gw_searcher_create(NULL, &client->searcher) == GW_OK &&
        (!indexed || gw_index_build(client->grid, NULL, &client->index) == GW_OK))
        return client;
    client_destroy(client);
    return NULL;
}

/* Returns the sum of the costs. */
double client_pass(Client *client, const gw_pair *pairs, int32_t count) {
    double total = 0;
    for (int32_t i = 0; i < count; i++) {
        const gw_point start = pairs[i].start, goal = pairs[i].goal;
        gw_result result;
        if (client->index)
            gw_index_search(client->searcher, client->index, NULL, start.x, start.y, goal.x, goal.y, client->path,
                            client->capacity, &result);
        else
            gw_search(client->searcher, client->grid, NULL, start.x, start.y, goal.x, goal.y, client->path,
                      client->capacity, &result);
        total += result.cost;
    }
    return total;
}
