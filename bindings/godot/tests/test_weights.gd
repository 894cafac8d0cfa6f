extends "suite.gd"
## Fractional weights, and the limits on weights.

const ROW := Rect2i(0, 0, 300, 1)


func test_a_finer_step_keeps_links_and_rules() -> void:
	var grid := open_grid(ROW)
	var rules := grid.get_rules()
	rules.terrain_weights[7] = 3
	grid.set_rules(rules)
	grid.set_point_terrain(Vector2i(1, 0), 7)
	grid.set_links([GridwaveLink.new(Vector2i(2, 0), Vector2i(299, 0), 5)])
	same([grid.find_path(Vector2i.ZERO, Vector2i(299, 0)).cost, grid.get_weight_step()], [10.0, 1.0])
	grid.set_point_weight_scale(Vector2i(2, 0), 0.25)
	same([grid.find_path(Vector2i.ZERO, Vector2i(299, 0)).cost, grid.get_weight_step()], [9.25, 0.25])
	same(grid.get_flow_field([Vector2i(299, 0)]).get_cost(Vector2i.ZERO), 9.25)


## Takes another thread's query apart, to put the edit between its search and its reading of the answer.
func test_a_finer_step_leaves_a_running_query_its_cost() -> void:
	var grid := open_grid(ROW)
	var core := grid._prepared()
	var searcher := core.take_searcher()
	var reply := core.ask(searcher, &"search", null, [Vector2i.ZERO, Vector2i(8, 0)])
	grid.set_point_weight_scale(Vector2i(99, 0), 0.5)
	same(grid.get_weight_step(), 0.5)
	same(core.path_after(searcher, reply).cost, 8.0)


func test_links_and_profiles_can_make_the_step_finer() -> void:
	var grid := open_grid(ROW)
	grid.set_links([GridwaveLink.new(Vector2i.ZERO, Vector2i(299, 0), 1.5)])
	var rules := grid.get_rules()
	rules.terrain_weights[0] = 0.1
	var light := GridwaveOptions.new()
	light.profile = grid.add_profile(rules)
	close(grid.find_path(Vector2i.ZERO, Vector2i(299, 0)).cost, 2.5)
	close(grid.find_path(Vector2i.ZERO, Vector2i(299, 0), light).cost, 29.9)


func test_a_cost_is_enough_as_a_limit() -> void:
	var grid := open_grid(ROW)
	grid.fill_weight_scale_region(ROW, PackedFloat32Array([0.7])[0])
	var options := GridwaveOptions.new()
	for x in 300:
		options.max_cost = grid.find_path(Vector2i.ZERO, Vector2i(x, 0)).cost
		close(options.max_cost, 0.7 * x)
		same(grid.find_path(Vector2i.ZERO, Vector2i(x, 0), options).status, Gridwave.Status.FOUND)


func test_weights_that_cannot_be_held() -> void:
	var grid := open_grid(ROW)
	for weight: float in [0, -1, NAN, INF, 65536]:
		grid.set_point_weight_scale(Vector2i.ZERO, weight)
		refused("above 0 and at most 65535")
	grid.set_point_weight_scale(Vector2i.ZERO, 1 / 3.0)
	refused("snappedf")
	grid.set_point_weight_scale(Vector2i.ZERO, 65535)
	grid.set_point_weight_scale(Vector2i.ZERO, 0.5)
	refused("fewer decimals")
	same(grid.find_path(Vector2i(1, 0), Vector2i.ZERO).cost, 65535.0)


func test_kinds_run_out_and_are_used_again() -> void:
	var grid := open_grid(ROW)
	for x in 255:
		grid.set_point_weight_scale(Vector2i(x, 0), x + 1)
	grid.set_point_weight_scale(Vector2i(299, 0), 1000)
	refused("255 pairs")
	same(grid.find_path(Vector2i.ZERO, Vector2i(254, 0)).cost, 255 * 128 - 1.0)
	grid.fill_weight_scale_region(ROW, 1)
	for weight in range(1000, 1600):
		grid.set_point_weight_scale(Vector2i(1, 0), weight)
		same(grid.find_path(Vector2i.ZERO, Vector2i(2, 0)).cost, weight + 1.0)


func test_all_weights_from_bytes() -> void:
	var grid := open_grid(Rect2i(-1, -1, 3, 2))
	same(grid.set_weight_scales([1, 0, 1, 1, 200, 1]), OK)
	same(grid.find_path(Vector2i(-1, -1), Vector2i(1, -1)).cost, 203.0)
	grid.set_point_solid(Vector2i(0, -1), false)
	grid.set_point_weight_scale(Vector2i(1, -1), 1.5)
	same(grid.find_path(Vector2i(-1, -1), Vector2i(1, -1)).cost, 2.5)
	same(grid.set_weight_scales([1, 1]), ERR_INVALID_PARAMETER)
	refused("2 bytes for 6 points")
