/* The checks of docs/guide/crowds.md, as a part of random.c. */

enum { TEAM_SIZE = 6, MOST_TICKS = 400 };

static Team team;

static int is_move(int from, int to) { return isfinite(move_cost(from, to)); }

/* Walls up the cells that a unit cannot walk to and straight back from, starting in the middle of the map.
   Returns whether enough of the world is left. */
static int keep_joined_part(void) {
    int queue[AREA], count = 0, root = AREA / 2;
    uint8_t seen[AREA] = {0};
    while (!ground(root)) root = (root + 1) % AREA;
    seen[queue[count++] = root] = 1;
    for (int i = 0; i < count; i++) {
        for (int way = 0; way < 8; way++) {
            const int from = queue[i], to = beside(from, way);
            if (to != OFF_MAP && !seen[to] && is_move(from, to) && is_move(to, from)) seen[queue[count++] = to] = 1;
        }
    }
    for (int cell = 0; cell < AREA; cell++) {
        if (!seen[cell]) edit(cell, WALL);
    }
    return count >= AREA / 3;
}

static gw_point any_other_than(uint8_t *taken) {
    int cell = any_open();
    while (taken[cell]) cell = any_open();
    taken[cell] = 1;
    return point(cell);
}

/* A new team, in a world with dead ends but no traps. Each unit has a goal of its own. */
static void muster(void) {
    uint8_t starts[AREA] = {0}, goals[AREA] = {0};
    while (!keep_joined_part()) draw_world(0);
    team.count = TEAM_SIZE;
    CHECK(gw_crowd_create(NULL, &team.crowd) == GW_OK);
    for (int i = 0; i < TEAM_SIZE; i++) {
        team.units[i].start = any_other_than(starts);
        team.units[i].goal = any_other_than(goals);
    }
}

/* Checks the tick that led from `before` to the team as it stands, and returns how many units moved. */
static int expect_tick(const Team *before) {
    int moved = 0;
    for (int i = 0; i < TEAM_SIZE; i++) {
        const gw_point from = before->units[i].start, to = team.units[i].start;
        moved += number(from) != number(to);
        CHECK(number(from) == number(to) || is_move(number(from), number(to)));
        for (int other = 0; other < i; other++) {
            const gw_point its_from = before->units[other].start, its_to = team.units[other].start;
            const int same_middle = from.x + to.x == its_from.x + its_to.x && from.y + to.y == its_from.y + its_to.y;
            CHECK(number(to) != number(its_to));
            CHECK(number(to) != number(its_from) || number(from) != number(its_to));
            CHECK(!same_middle || is_hex() || world.link_count || squared_gap(from, to) != 2 ||
                  squared_gap(its_from, its_to) != 2);
        }
    }
    return moved;
}

static int count_arrived(void) {
    int arrived = 0;
    for (int i = 0; i < TEAM_SIZE; i++) arrived += number(team.units[i].start) == number(team.units[i].goal);
    return arrived;
}

static void squad_to_one_spot(void) {
    muster();
    const gw_point spot = team.units[0].goal;
    send_to_spot(&team, spot);
    for (int tick = 0; tick < 100; tick++) {
        const Team before = team;
        CHECK(tick_team(level, &team, NULL) == GW_OK);
        CHECK(expect_tick(&before) == 0 || tick < 90);
    }
    CHECK(count_arrived() == 1);

    /* Each unit is joined to the spot by a chain of others. */
    uint8_t joined[TEAM_SIZE] = {0};
    for (int pass = 0; pass < TEAM_SIZE; pass++) {
        for (int i = 0; i < TEAM_SIZE; i++) {
            const int cell = number(team.units[i].start);
            joined[i] |= cell == number(spot);
            for (int other = 0; other < TEAM_SIZE; other++) {
                joined[i] |= joined[other] && is_move(cell, number(team.units[other].start));
            }
        }
    }
    CHECK(memchr(joined, 0, TEAM_SIZE) == NULL);
    gw_crowd_destroy(team.crowd);
}

static void formation_by_plan(void) {
    static const gw_point wedge[TEAM_SIZE] = {{0, 0}, {-1, 1}, {1, 1}, {-2, 2}, {0, 2}, {2, 2}};
    static Route routes[TEAM_SIZE];
    muster();
    const gw_point centre = team.units[0].goal;
    CHECK(form_up(level, &team, centre, wedge, 0.5) == GW_NO_PATH);
    CHECK(form_up(level, &team, centre, wedge, 1000) == GW_OK);
    int open_slots = 0, filled_slots = 0, ticks = 0;
    for (int slot = 0; slot < TEAM_SIZE; slot++) {
        const gw_point at = {centre.x + wedge[slot].x, centre.y + wedge[slot].y};
        open_slots += at.x >= 0 && at.x < COLUMNS && at.y < ROWS && ground(number(at));
        for (int i = 0; i < TEAM_SIZE; i++) filled_slots += squared_gap(team.units[i].goal, at) == 0;
    }
    CHECK(open_slots < TEAM_SIZE || filled_slots == TEAM_SIZE);

    CHECK(plan_team(level, &team, 100000) == GW_OK);
    for (int i = 0; i < TEAM_SIZE; i++) {
        CHECK(read_plan(&team, i, &routes[i]) == GW_OK);
        if (routes[i].result.length > ticks) ticks = routes[i].result.length;
    }
    for (int tick = 0; tick < ticks; tick++) {
        const Team before = team;
        for (int i = 0; i < TEAM_SIZE; i++) {
            if (tick < routes[i].result.length) team.units[i].start = routes[i].points[tick];
        }
        CHECK(expect_tick(&before) == 0 || tick > 0);
    }
    CHECK(count_arrived() == TEAM_SIZE);
    gw_crowd_destroy(team.crowd);
}

static void slower_units(void) {
    uint8_t overlay[AREA] = {0}, has_arrived[TEAM_SIZE] = {0};
    Pace paces[TEAM_SIZE];
    int free_at[TEAM_SIZE] = {0};
    muster();
    for (int i = 0; i < TEAM_SIZE; i++) paces[i] = (Pace){i % 3, 0};
    for (int tick = 0; tick < MOST_TICKS && memchr(has_arrived, 0, TEAM_SIZE); tick++) {
        const Team before = team;
        CHECK(tick_at_pace(level, &team, paces, overlay) == GW_OK);
        expect_tick(&before);
        for (int i = 0; i < TEAM_SIZE; i++) {
            has_arrived[i] |= number(team.units[i].start) == number(team.units[i].goal);
            if (number(team.units[i].start) == number(before.units[i].start)) continue;
            CHECK(tick >= free_at[i]);
            free_at[i] = tick + 1 + paces[i].rest;
        }
    }
    CHECK(memchr(has_arrived, 0, TEAM_SIZE) == NULL && memchr(overlay, GW_OVERLAY_STOP, AREA) == NULL);
    gw_crowd_destroy(team.crowd);
}

static void warehouse(void) {
    enum { TASKS = 30 };
    gw_pair tasks[TASKS];
    Robot robots[TEAM_SIZE];
    uint8_t docks[AREA] = {0};
    Orders orders = {tasks, 0, 0, 0};
    muster();
    for (int i = 0; i < TEAM_SIZE; i++) {
        robots[i] = (Robot){.state = FREE, .dock = team.units[i].start};
        docks[number(robots[i].dock)] = 1;
    }
    for (int tick = 0; tick < MOST_TICKS && orders.done < TASKS; tick++) {
        if (orders.count < TASKS && roll(2)) {
            uint8_t taken[AREA];
            memcpy(taken, docks, AREA);
            tasks[orders.count].start = any_other_than(taken);
            tasks[orders.count++].goal = any_other_than(taken);
        }
        const Team before = team;
        CHECK(tick_warehouse(level, &team, robots, &orders) == GW_OK);
        expect_tick(&before);
    }
    CHECK(orders.done == TASKS);
    gw_crowd_destroy(team.crowd);
}
