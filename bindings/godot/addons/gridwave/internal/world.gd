@tool
extends RefCounted
## All that a grid has been told since it was last laid out. It passes edits on to the library only when a query needs
## them, so that a loop over every point costs one write. The grid's lock guards it.

const Cells := preload("cells.gd")
const Core := preload("core.gd")
const Errors := preload("errors.gd")
const Layout := preload("layout.gd")

const _MOVES: Dictionary[int, int] = {
	AStarGrid2D.DIAGONAL_MODE_NEVER: 0,  # GW_MOVES_4
	AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES: 1,  # GW_MOVES_8
	AStarGrid2D.DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE: 2,  # GW_MOVES_8_CUT_CORNERS
	AStarGrid2D.DIAGONAL_MODE_ALWAYS: 3,  # GW_MOVES_8_SQUEEZE
}
# A link is its two points and then its extra cost.
const _LINK_SIZE := 5
const _MAX_COST := 65535
const _MAX_HEIGHT := 1e6
# In a table of weights by byte: the point's own weight holds.
const _OWN_WEIGHT := -1.0
const _FLOOR := {"weight": 1.0, "solid": false, "terrain": 0, "height": 0.0}

var layout: Layout
var cells: Cells

var _core: Core
var _profiles: Array[GridwaveRules] = []
# By profile.
var _links: Dictionary[int, PackedInt32Array] = {}
# The profiles that give the library a cost for each cell, with the weights that their rules set by byte.
var _weights_by_byte: Dictionary[int, PackedFloat64Array] = {}


func _init(fitted_layout: Layout, solid: bool) -> void:
	layout = fitted_layout
	cells = Cells.new(layout.size, solid)
	_core = Core.new(GridwaveHandle.new(), layout)


## Returns the library's grid with every edit applied, or null if memory ran out or a slope is too dear.
func flushed() -> Core:
	if cells.terrains_changed:
		for profile in _profiles.size():
			if _call_with_rules(&"set_rules", [profile], _profiles[profile]) != OK:
				return null
			_list_weights(profile)
		cells.terrains_changed = false
	if cells.edits.is_empty():
		return _core
	if not cells.weights.values.is_empty() and _weights_by_byte.size() < _profiles.size():
		for profile in _profiles.size():
			_list_weights(profile)
	while not cells.edits.is_empty():
		if _tell_area(cells.edits[-1]) != OK:
			return null
		cells.edits.pop_back()
	return _core


func add_profile(rules: GridwaveRules) -> Error:
	var error := _check_rules(rules)
	if error == OK and _profiles.is_empty():
		error = _call_with_rules(&"create_grid", [cells.bytes, cells.size], rules)
		cells.terrains_changed = false
		cells.edits.clear()
	elif error == OK:
		error = _call_with_rules(&"add_profile", [], rules)
	if error != OK:
		return error
	_profiles.append(rules)
	if _list_weights(_profiles.size() - 1) or not cells.heights.values.is_empty():
		cells.note_all()
	return OK


## Takes the points of another world wherever the two overlap. This one must be new, and differ only in its region.
func copy_points_from(old: RefCounted) -> void:
	cells.copy_from(old.cells, old.layout, layout)


## Takes the links of such a world, once this one has its profiles.
func copy_links_from(old: RefCounted) -> Error:
	for profile: int in old._links:
		var records: PackedInt32Array = old._links[profile].duplicate()
		for link in range(0, records.size(), _LINK_SIZE):
			for end: int in [link, link + 2]:
				var id := layout.id_of(Vector2i(records[end], records[end + 1]) + old.layout.origin)
				if not layout.region.has_point(id):
					return Errors.refuse("a link of profile %d ends at %s, outside the new region" % [profile, id])
				records[end] = layout.point_of(id).x
				records[end + 1] = layout.point_of(id).y
		var error := Errors.error_of(_core.handle.set_links(profile, records))
		if error != OK:
			return error
		_links[profile] = records
	return OK


func set_rules(profile: int, rules: GridwaveRules) -> Error:
	var error := _check_rules(rules)
	if error == OK:
		error = _call_with_rules(&"set_rules", [profile], rules)
	if error == OK:
		_profiles[profile] = rules
		if _list_weights(profile):
			cells.note_all()
	return error


func set_links(profile: int, links: Array) -> Error:
	var records := PackedInt32Array()
	for link: Variant in links:
		if link is not GridwaveLink:
			return Errors.refuse("a link is a GridwaveLink, not %s" % [link])
		var extra: float = link.extra_cost
		if not (extra >= 0 and extra <= _MAX_COST):
			return Errors.refuse("a link's extra cost must be from 0 to 65535, not %s" % extra)
		if extra != floorf(extra):
			return Errors.refuse("a link's extra cost is a whole number: round %s, or scale all weights up" % extra)
		records.append_array(layout.points_of([link.from_id, link.to_id]))
		records.append(int(extra))
	var error := Errors.error_of(_core.handle.set_links(profile, records))
	if error == OK:
		_links[profile] = records
	return error


func fill_solid(areas: Array[Rect2i], solid: bool) -> Error:
	for area in areas:
		cells.fill_solid(area, solid)
	return OK


func fill_weight(areas: Array[Rect2i], weight: float) -> Error:
	if not _is_weight(weight):
		return ERR_INVALID_PARAMETER
	for area in areas:
		cells.fill_plane(cells.weights, area, weight)
	return OK


func fill_height(areas: Array[Rect2i], height: float) -> Error:
	if not _is_height(height):
		return ERR_INVALID_PARAMETER
	for area in areas:
		cells.fill_plane(cells.heights, area, height)
	return OK


func fill_terrain(areas: Array[Rect2i], terrain: int) -> Error:
	if not _is_terrain(terrain):
		return ERR_INVALID_PARAMETER
	for area in areas:
		if cells.fill_terrain(area, terrain) != OK:
			return ERR_INVALID_PARAMETER
	return OK


## Sets a rectangle of ids inside the region. `numbers` has, row by row, each cell's position in `points`, whose entries
## have the keys of _FLOOR. If that fails, no cell changes.
func paint(area: Rect2i, numbers: PackedInt32Array, points: Array[Dictionary]) -> Error:
	for point in points:
		if not (_is_weight(point.weight) and _is_terrain(point.terrain) and _is_height(point.height)):
			return ERR_INVALID_DATA
	return cells.paint(layout, area, numbers, points)


## Makes plain floor of a rectangle of ids inside the region.
func clear(area: Rect2i) -> Error:
	var zeros := PackedInt32Array()
	zeros.resize(area.get_area())
	return cells.paint(layout, area, zeros, [_FLOOR])


func replace_weights(whole_weights: PackedByteArray) -> Error:
	var error := _check_rows(whole_weights.size(), "bytes")
	if error == OK:
		cells.replace_weights(whole_weights)
	return error


func replace_heights(heights: PackedFloat32Array) -> Error:
	if _check_rows(heights.size(), "heights") != OK:
		return ERR_INVALID_PARAMETER
	for height in heights:
		if not absf(height) <= _MAX_HEIGHT and not _is_height(height):
			return ERR_INVALID_PARAMETER
	cells.heights.values = PackedFloat64Array(Array(heights))
	cells.note_all()
	return OK


## The library's rectangles that make up a rectangle of ids, cut to the region.
func areas_of(ids: Rect2i) -> Array[Rect2i]:
	var inside := ids.intersection(layout.region) if ids.has_area() else Rect2i()
	if not inside.has_area():
		return []
	if not layout.is_remapped:
		return [Rect2i(inside.position - layout.origin, inside.size)]
	var areas: Array[Rect2i] = []
	for y in range(inside.position.y, inside.end.y):
		for x in range(inside.position.x, inside.end.x):
			areas.append(Rect2i(layout.point_of(Vector2i(x, y)), Vector2i.ONE))
	return areas


func _check_rows(count: int, items: String) -> Error:
	if layout.is_remapped:
		return Errors.refuse("this tile layout has no plain rows to fill: set its points one by one")
	if count != cells.bytes.size():
		return Errors.refuse("there are %d %s for %d points" % [count, items, cells.bytes.size()])
	return OK


static func _is_weight(weight: float) -> bool:
	if not weight >= 0:
		Errors.refuse("a weight must be 0 or more, not %s" % weight)
	return weight >= 0


static func _is_height(height: float) -> bool:
	var fits := absf(height) <= _MAX_HEIGHT
	if not fits:
		Errors.refuse("a height must be from -1000000 to 1000000, not %s" % height)
	return fits


static func _is_terrain(terrain: int) -> bool:
	var fits := terrain >= Vector2i.MIN.x and terrain <= Vector2i.MAX.x
	if not fits:
		Errors.refuse("a terrain must fit in 32 bits, which %d does not" % terrain)
	return fits


func _check_rules(rules: GridwaveRules) -> Error:
	if rules.agent_size.x < 1 or rules.agent_size.y < 1:
		return Errors.refuse("agent_size must be at least (1, 1), not %s" % rules.agent_size)
	if layout.is_remapped and (rules.wrap_x or rules.wrap_y):
		return Errors.refuse("this tile layout cannot wrap: use a stacked one for hexagons, or a diamond for isometry")
	for barrier: int in rules.terrain_barriers.values():
		if barrier < 0 or barrier > 0xFFFF:
			return Errors.refuse("%d is no barrier: use Gridwave.thin_wall, no_exit and no_entry" % barrier)
	return OK if rules.terrain_weights.values().all(_is_weight) else ERR_INVALID_PARAMETER


## Brings a profile's entry in _weights_by_byte up to date, and returns whether it has one. A profile needs none while
## its table of whole costs says everything. Once it has one it keeps it, as the library keeps the cells' costs.
func _list_weights(profile: int) -> bool:
	var weights := _profiles[profile].terrain_weights
	if profile not in _weights_by_byte:
		if cells.weights.values.is_empty() and weights.values().all(_fits_table):
			return false
	var by_byte := PackedFloat64Array()
	for terrain in cells.terrains:
		by_byte.append(weights.get(terrain, _OWN_WEIGHT))
	_weights_by_byte[profile] = by_byte
	return true


static func _fits_table(weight: float) -> bool:
	return weight == INF or (weight >= 1 and weight <= _MAX_COST and weight == floorf(weight))


func _tell_area(area: Rect2i) -> Error:
	var handle := _core.handle
	var heights := cells.heights.values
	# Beside older heights that other edits are about to replace, a slope may only seem too dear.
	if not heights.is_empty() and handle.write_heights(heights, area.position, area.size)[0] < 0:
		if Errors.error_of(handle.write_heights(heights, Vector2i.ZERO, cells.size)) != OK:
			return FAILED
	for profile in _weights_by_byte:
		var reply: Array = handle.write_weights(
			cells.bytes, area.position, area.size, profile, cells.weights.values, _weights_by_byte[profile]
		)
		if Errors.error_of(reply) != OK:
			return FAILED
	return Errors.error_of(handle.write_cells(cells.bytes, area.position, area.size))


func _call_with_rules(method: StringName, arguments: Array, rules: GridwaveRules) -> Error:
	var count := cells.terrains.size()
	var tables := PackedInt32Array()
	tables.resize(2 * count)
	for byte in range(1, count):
		var weight: float = rules.terrain_weights.get(cells.terrains[byte], 1.0)
		tables[byte] = 0 if weight == INF else int(weight) if _fits_table(weight) else 1
		tables[count + byte] = rules.terrain_barriers.get(cells.terrains[byte], 0)
	var moves: int = layout.hex_moves() if layout.is_hex else _MOVES.get(rules.diagonal_mode, -1)
	return Errors.error_of(_core.handle.callv(method, arguments + [rules, moves, tables]))
