/* The checks of docs/guide/engine.md, as a part of checks.c. */

/* The slices that the whole corridor takes. */
static int slice_corridor(Level *level, Route *found) {
    int slices = 1;
    CHECK(begin_route(level, AT(0, 0), CORRIDOR_END) == GW_IN_PROGRESS);
    while (continue_route(level, 10, found) == GW_IN_PROGRESS) slices++;
    return slices;
}

static void slices(void) {
    Route whole;
    find_route(&winding, NULL, AT(0, 0), CORRIDOR_END, &whole);
    CHECK(slice_corridor(&winding, &route) > 2 && same_route(&route, &whole));
    CHECK(begin_route(&winding, AT(0, 0), CORRIDOR_END) == GW_IN_PROGRESS);
    find_route(&winding, NULL, AT(0, 0), AT(1, 0), &whole);
    CHECK(continue_route(&winding, 10, &route) == GW_ERROR_NO_SEARCH);
}

static void slices_with_edits(void) {
    Planner planner = {.live = winding};
    CHECK(load_level(&planner.frozen, corridor, SIDE, SIDE) == GW_OK);
    CHECK(begin_route(&planner.live, AT(0, 0), CORRIDOR_END) == GW_IN_PROGRESS);
    CHECK(edit_tile(&planner, AT(1, 0), MUD) == GW_OK);
    CHECK(continue_route(&planner.live, 10, &route) == GW_ERROR_GRID_CHANGED);
    CHECK(gw_search_advance(planner.live.searcher, planner.frozen.grid, 10) == GW_IN_PROGRESS);

    int muddy = 1;
    for (int search = 0; search < 2; search++) {
        const int muddy_at_first = muddy;
        CHECK(begin_plan(&planner, AT(0, 0), CORRIDOR_END) == GW_IN_PROGRESS);
        do {
            CHECK(edit_tile(&planner, AT(1 + muddy % 64, muddy / 64 * 2), MUD) == GW_OK);
            muddy++;
        } while (continue_route(&planner.frozen, 100, &route) == GW_IN_PROGRESS);
        CHECK(muddy > muddy_at_first + 1 && costs(CORRIDOR_POINTS - 1 + 4 * muddy_at_first));
    }

    CHECK(begin_plan(&planner, AT(0, 0), CORRIDOR_END) == GW_IN_PROGRESS);
    for (int edit = 0; edit <= MAX_EDITS; edit++) CHECK(edit_tile(&planner, AT(1, 0), ROAD) == GW_OK);
    CHECK(continue_route(&planner.frozen, 10, &route) == GW_ERROR_GRID_CHANGED);
    unload_level(&planner.frozen);
}

static void threads(void) {
    Job first = {.level = winding, .order = {{0, 0}, CORRIDOR_END}};
    Job second = {.level = {winding.grid, town.searcher}, .order = {{0, 0}, {0, 2}}};
    run_both(&first, &second);
    CHECK(first.status == GW_BUFFER_TOO_SMALL && first.route.result.length == CORRIDOR_POINTS);
    CHECK(second.status == GW_OK && second.route.result.length == 2 * SIDE + 1);
}

static Level load_within(Budget *budget) {
    const gw_allocator allocator = budget_allocator(budget);
    const gw_rules rules = {.size = sizeof rules, .moves = GW_MOVES_8, .costs = WALKING};
    Level level;
    uint32_t cart;
    CHECK(gw_grid_create(corridor, SIDE, SIDE, 0, &rules, &allocator, &level.grid) == GW_OK);
    CHECK(gw_grid_add_profile(level.grid, &CART, &cart) == GW_OK);
    CHECK(gw_searcher_create(&allocator, &level.searcher) == GW_OK);
    return level;
}

static void allocator(void) {
    Budget budget = {0, SIZE_MAX};
    Level level = load_within(&budget);
    budget.limit = budget.used;
    CHECK(find_waypoints(&level, AT(0, 0), CORRIDOR_END, 0, &route) == GW_ERROR_OUT_OF_MEMORY);
    budget.limit = SIZE_MAX;
    CHECK(find_waypoints(&level, AT(0, 0), CORRIDOR_END, 0, &route) == GW_OK);
    unload_level(&level);
    CHECK(budget.used == 0);
}

static void reserving(void) {
    static gw_reach cells[SIDE * SIDE];
    static uint8_t directions[SIDE * SIDE];
    int32_t count;
    uint64_t bytes;
    Budget budget = {0, SIZE_MAX};
    Level level = load_within(&budget);
    CHECK(copy_area(level.grid, corridor, SIDE, AT(8, 8), 4, 4) == GW_OK);
    CHECK(finish_loading(&level, &bytes) == GW_OK && bytes == budget.used);

    budget.limit = budget.used;
    CHECK(find_waypoints(&level, AT(0, 0), CORRIDOR_END, 1, &route) == GW_OK);
    CHECK(walk_towards(&level, AT(0, 0), AT(5, 1), &route) == GW_PARTIAL);
    CHECK(aim_crowd(&level, &CORRIDOR_END, 1, directions, SIDE * SIDE) == GW_OK);
    CHECK(list_moves(&level, AT(0, 0), 1000, cells, SIDE * SIDE, &count) == GW_OK && count == 1001);
    CHECK(copy_area(level.grid, corridor, SIDE, AT(30, 30), 4, 4) == GW_OK);

    /* A range that outgrows its list allocates, but only the first time. */
    CHECK(list_moves(&level, AT(0, 0), 9999, cells, SIDE * SIDE, &count) == GW_ERROR_OUT_OF_MEMORY);
    budget.limit = SIZE_MAX;
    CHECK(list_moves(&level, AT(0, 0), 9999, cells, SIDE * SIDE, &count) == GW_OK);
    budget.limit = budget.used;
    CHECK(list_moves(&level, AT(0, 0), 9999, cells, SIDE * SIDE, &count) == GW_OK && count == CORRIDOR_POINTS);
    unload_level(&level);
}

static void lockstep(void) {
    CHECK(can_join(gw_version()) && !can_join(gw_version() + 1));
    Level peer;
    Route peers;
    CHECK(load_level(&peer, corridor, SIDE, SIDE) == GW_OK);
    CHECK(set_tile(peer.grid, AT(5, 1), ROAD) == GW_OK && walk_towards(&peer, AT(0, 0), AT(9, 3), &peers) > 0);
    CHECK(set_tile(peer.grid, AT(5, 1), WALL) == GW_OK);
    CHECK(slice_corridor(&winding, &route) == slice_corridor(&peer, &peers) && same_route(&route, &peers));
    unload_level(&peer);
}
