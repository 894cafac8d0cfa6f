extends SceneTree
## Times get_id_path beside AStarGrid2D's on the same maps and queries, and checks that the paths cost the same.

const SIDE := 512
const PAIRS := 30
const ROUNDS := 3

var random := RandomNumberGenerator.new()
var heights := FastNoiseLite.new()
var all_agree := true


func _initialize() -> void:
	heights.frequency = 0.015
	print("| map | steps | gridwave | AStarGrid2D | with jumping | gridwave is |")
	print("| --- | --- | ---: | ---: | ---: | ---: |")
	for ground: StringName in [&"blocks", &"rooms", &"trees", &"hills", &"roads", &"noise"]:
		random.seed = 1
		var weights := PackedByteArray()
		for y in SIDE:
			for x in SIDE:
				weights.append(call(ground, x, y))
		for diagonals: bool in [false, true]:
			_race(ground, weights, diagonals)
	quit(0 if all_agree else 1)


# Each map is a function that gives a cell's weight, or 0 for a wall. The first three are even ground.


func blocks(x: int, y: int) -> int:
	return int(hash(Vector2i(x >> 3, y >> 3)) % 6 != 0)


func rooms(x: int, y: int) -> int:
	var door := hash(Vector2i(x >> 5, y >> 5)) % 29 + 2
	return int((x & 31 != 0 or y & 31 == door) and (y & 31 != 0 or x & 31 == door))


func trees(_x: int, _y: int) -> int:
	return int(random.randf() > 0.1)


func hills(x: int, y: int) -> int:
	return blocks(x, y) * clampi(roundi(4 + 6 * heights.get_noise_2d(x, y)), 1, 8)


func roads(x: int, y: int) -> int:
	var on_road := fposmod(x + 9 * sin(y / 23.0), 59) < 2 or fposmod(y + 9 * sin(x / 31.0), 53) < 2
	return blocks(x, y) * (1 if on_road else 3)


func noise(x: int, y: int) -> int:
	return blocks(x, y) * random.randi_range(1, 8)


func _race(ground: String, weights: PackedByteArray, diagonals: bool) -> void:
	var ours := GridwaveGrid.new()
	var theirs := AStarGrid2D.new()
	for grid: Object in [ours, theirs]:
		grid.region = Rect2i(0, 0, SIDE, SIDE)
		grid.diagonal_mode = (
			AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES if diagonals else AStarGrid2D.DIAGONAL_MODE_NEVER
		)
		grid.update()
	# The tightest estimates that still give cheapest paths. They are faster than the default.
	theirs.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE if diagonals else AStarGrid2D.HEURISTIC_MANHATTAN
	ours.set_weight_scales(weights)
	for y in SIDE:
		for x in SIDE:
			theirs.set_point_solid(Vector2i(x, y), weights[y * SIDE + x] == 0)
			theirs.set_point_weight_scale(Vector2i(x, y), weights[y * SIDE + x])
	var ends := _joined_ends(ours)
	_compare_costs(ours, theirs, ends)
	var our_time := _time(ours, ends)
	var their_time := _time(theirs, ends)
	var jumping := "-"
	# Jumping ignores weights.
	if weights.count(0) + weights.count(1) == weights.size():
		theirs.jumping_enabled = true
		jumping = "%.0f" % _time(theirs, ends)
	var row := [ground, 8 if diagonals else 4, our_time, their_time, jumping, their_time / our_time]
	print("| %s | %d-way | %.0f | %.0f | %s | %.0fx |" % row)


func _joined_ends(grid: GridwaveGrid) -> Array[Vector2i]:
	var ends: Array[Vector2i] = []
	while ends.size() < 2 * PAIRS:
		var from := Vector2i(random.randi() % SIDE, random.randi() % SIDE)
		var to := Vector2i(random.randi() % SIDE, random.randi() % SIDE)
		if grid.get_connection(from, to) == Gridwave.Status.FOUND:
			ends.append_array([from, to])
	return ends


func _compare_costs(ours: GridwaveGrid, theirs: AStarGrid2D, ends: Array[Vector2i]) -> void:
	for pair in PAIRS:
		var ids := theirs.get_id_path(ends[2 * pair], ends[2 * pair + 1])
		var cost := 0.0
		for i in range(1, ids.size()):
			cost += ids[i].distance_to(ids[i - 1]) * theirs.get_point_weight_scale(ids[i])
		if not is_equal_approx(cost, ours.find_path(ends[2 * pair], ends[2 * pair + 1]).cost):
			push_error("the costs differ from %s to %s" % [ends[2 * pair], ends[2 * pair + 1]])
			all_agree = false


## The microseconds for a query, in the best round.
func _time(grid: Object, ends: Array[Vector2i]) -> float:
	var best := INF
	for turn in ROUNDS:
		var began := Time.get_ticks_usec()
		for pair in PAIRS:
			grid.get_id_path(ends[2 * pair], ends[2 * pair + 1])
		best = minf(best, (Time.get_ticks_usec() - began) / float(PAIRS))
	return best
