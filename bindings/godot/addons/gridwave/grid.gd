@tool
class_name GridwaveGrid
extends GridwaveMap
## A map that is asked many times and edited, in the manner of [AStarGrid2D]. Its paths are always the cheapest.
##
## [codeblock]
## var grid := GridwaveGrid.new()
## grid.region = Rect2i(-8, -8, 32, 32)
## grid.update()
## grid.set_point_solid(Vector2i(1, 0))
## print(grid.get_id_path(Vector2i(0, 0), Vector2i(3, 0)))
## [/codeblock]

## The first three are those of [enum AStarGrid2D.CellShape].
enum CellShape {
	CELL_SHAPE_SQUARE,
	CELL_SHAPE_ISOMETRIC_RIGHT,
	CELL_SHAPE_ISOMETRIC_DOWN,
	## Pointy tops, with axial ids: each row is half a cell to the right of the one above.
	CELL_SHAPE_HEX_AXIAL,
	## Pointy tops, with the odd rows half a cell to the right.
	CELL_SHAPE_HEX_ODD_ROWS,
	CELL_SHAPE_HEX_EVEN_ROWS,
	## Flat tops, with the odd columns half a cell down.
	CELL_SHAPE_HEX_ODD_COLUMNS,
	CELL_SHAPE_HEX_EVEN_COLUMNS,
}

const _ShapeLayout := preload("internal/shape_layout.gd")
const _TileLayout := preload("internal/tile_layout.gd")
const _TileReader := preload("internal/tile_reader.gd")
const _World := preload("internal/world.gd")

## The ids that the grid covers, up to 32,768 a side. After a change to this or the next three, call [method update].
var region := Rect2i():
	set(value):
		_dirty = _dirty or value != region
		region = value
## What is added to every point's position.
var offset := Vector2.ZERO:
	set(value):
		_dirty = _dirty or value != offset
		offset = value
## The size of a cell, for positions.
var cell_size := Vector2.ONE:
	set(value):
		_dirty = _dirty or value != cell_size
		cell_size = value
## How cells are placed, and whether they have six neighbours.
var cell_shape := CellShape.CELL_SHAPE_SQUARE:
	set(value):
		_dirty = _dirty or value != cell_shape
		cell_shape = value
## Short for [member GridwaveRules.diagonal_mode] of profile 0.
var diagonal_mode: AStarGrid2D.DiagonalMode:
	get:
		return get_rules().diagonal_mode
	set(value):
		var rules := get_rules()
		rules.diagonal_mode = value
		set_rules(rules)

var _dirty := true
var _world: _World
var _profiles: Array[GridwaveRules] = [GridwaveRules.new()]


## Makes a grid of a layer's used rectangle, for any tile shape and layout, or prints an error and returns null.
## Cells with no tile are solid. The other arguments name custom data layers of its [TileSet], each of which may be
## left empty: a tile's weight scale, where 0 is solid; whether it is solid; and its terrain.
static func from_tile_map_layer(
	layer: TileMapLayer, weight_data := "", solid_data := "", terrain_data := ""
) -> GridwaveGrid:
	if _TileReader.check(layer, weight_data, solid_data, terrain_data) != OK:
		return null
	var layout := _TileLayout.of(layer)
	var grid := GridwaveGrid.new()
	grid.region = layout.region
	grid.cell_size = layer.tile_set.tile_size
	grid.cell_shape = _ShapeLayout.nearest_shape(layout) as CellShape
	grid.offset = layer.map_to_local(Vector2i.ZERO) - grid._shape_layout().positions_of([Vector2i.ZERO])[0]
	if grid._lay_out(layout, true) != OK:
		return null
	return grid if _TileReader.read(layer, grid._world, weight_data, solid_data, terrain_data) == OK else null


## Lays the grid out anew if [method is_dirty]. That resets every point and removes all links, but keeps the profiles.
func update() -> Error:
	return _lay_out(_shape_layout(), false) if _dirty else OK


## Whether [method update] must be called before the grid is used.
func is_dirty() -> bool:
	return _dirty


## Whether the coordinates are inside [member region].
func is_in_bounds(x: int, y: int) -> bool:
	return region.has_point(Vector2i(x, y))


## Whether the id is inside [member region].
func is_in_boundsv(id: Vector2i) -> bool:
	return region.has_point(id)


## Closes a point, or opens it again with the weight and terrain that it had.
func set_point_solid(id: Vector2i, solid := true) -> void:
	_lock.lock()
	if _has_point(id):
		_world.cells.set_solid(_world.layout.point_of(id), solid)
	_lock.unlock()


## Sets the cost of entering a point: above 0, and with at most three decimals. A grid holds 255 different pairs of
## weight and terrain.
func set_point_weight_scale(id: Vector2i, weight_scale: float) -> void:
	_edit_point(id, &"fill_weight", weight_scale)


## Gives a point a number of your choice, by which each profile's [GridwaveRules] can weigh it or put barriers on it.
func set_point_terrain(id: Vector2i, terrain: int) -> void:
	_edit_point(id, &"fill_terrain", terrain)


## As [method set_point_solid], for the part of a rectangle that is inside the region.
func fill_solid_region(area: Rect2i, solid := true) -> void:
	_edit(area, &"fill_solid", solid)


## As [method set_point_weight_scale], for the part of a rectangle that is inside the region.
func fill_weight_scale_region(area: Rect2i, weight_scale: float) -> void:
	_edit(area, &"fill_weight", weight_scale)


## As [method set_point_terrain], for the part of a rectangle that is inside the region.
func fill_terrain_region(area: Rect2i, terrain: int) -> void:
	_edit(area, &"fill_terrain", terrain)


## Sets every point at once from a byte for each, row by row, such as the data of an [constant Image.FORMAT_L8] image.
## 0 is solid, and any other byte is the weight scale. Every terrain becomes 0.
func set_weight_scales(bytes: PackedByteArray) -> Error:
	_lock.lock()
	var error := _world.replace_all(bytes) if _is_ready() else ERR_UNCONFIGURED
	_lock.unlock()
	return error


## Whether a point is solid.
func is_point_solid(id: Vector2i) -> bool:
	return _read_point(id).z != 0


## A point's weight scale.
func get_point_weight_scale(id: Vector2i) -> float:
	return _read_point(id).x / float(_World.Weights.ONE)


## A point's terrain.
func get_point_terrain(id: Vector2i) -> int:
	return _read_point(id).y


## Adds a kind of unit, and returns its number for [member GridwaveOptions.profile], or -1 if the rules are refused.
func add_profile(rules: GridwaveRules) -> int:
	if not rules:
		_Errors.refuse("the rules are null")
		return -1
	var copy := _copy_of(rules)
	var profile := -1
	_lock.lock()
	if _dirty or _world.add_profile(copy) == OK:
		profile = _profiles.size()
		_profiles.append(copy)
	_lock.unlock()
	return profile


## How many kinds of unit there are.
func get_profile_count() -> int:
	_lock.lock()
	var count := _profiles.size()
	_lock.unlock()
	return count


## A copy of a profile's rules, or null if there is no such profile.
func get_rules(profile := 0) -> GridwaveRules:
	_lock.lock()
	var rules := _copy_of(_profiles[profile]) if _has_profile(profile) else null
	_lock.unlock()
	return rules


## Replaces a profile's rules, and keeps its links. Before [method update], it is that which checks them.
func set_rules(rules: GridwaveRules, profile := 0) -> Error:
	if not rules:
		return _Errors.refuse("the rules are null")
	var copy := _copy_of(rules)
	var error := ERR_INVALID_PARAMETER
	_lock.lock()
	if _has_profile(profile):
		error = OK if _dirty else _world.set_rules(profile, copy)
	if error == OK:
		_profiles[profile] = copy
	_lock.unlock()
	return error


## Replaces all of a profile's stairs, portals and jumps.
func set_links(links: Array[GridwaveLink], profile := 0) -> Error:
	_lock.lock()
	var error := _world.set_links(profile, links) if _is_ready() else ERR_UNCONFIGURED
	_lock.unlock()
	return error


## An array of zeros for [member GridwaveOptions.overlay]. [method get_point_index] tells where each point is in it.
func create_overlay() -> PackedByteArray:
	var overlay := PackedByteArray()
	var layout := _current_layout()
	if layout:
		overlay.resize(layout.size.x * layout.size.y)
	return overlay


## Finds a cheapest path to whichever of [param to_ids] is cheapest to reach. [member GridwavePath.goal] tells which.
func find_nearest(from_id: Vector2i, to_ids: Array[Vector2i], options: GridwaveOptions = null) -> GridwavePath:
	var core := _prepared()
	if not core:
		return GridwavePath.new()
	return core.search(&"search_nearest", from_id, core.layout.points_of(to_ids), options)


## Sets up [method find_path] as a search that can be spread over frames.
func begin_path(from_id: Vector2i, to_id: Vector2i, options: GridwaveOptions = null) -> GridwaveSearch:
	var core := _prepared()
	return _begin(core, &"begin", from_id, core.layout.point_of(to_id), options) if core else GridwaveSearch.new()


## Sets up [method find_nearest] as a search that can be spread over frames.
func begin_nearest(from_id: Vector2i, to_ids: Array[Vector2i], options: GridwaveOptions = null) -> GridwaveSearch:
	var core := _prepared()
	if not core:
		return GridwaveSearch.new()
	return _begin(core, &"begin_nearest", from_id, core.layout.points_of(to_ids), options)


## Finds every point's cost and first step to the nearest of [param to_ids], for a crowd to follow.
func get_flow_field(to_ids: Array[Vector2i], options: GridwaveOptions = null) -> GridwaveFlowField:
	var field := GridwaveFlowField.new()
	var core := _prepared()
	if not core:
		return field
	var reply := core.ask_once(&"flow_field", options, [core.layout.points_of(to_ids), core.weight_step])
	field.status = _Errors.status_of(reply)
	if field.status >= 0:
		field.costs = reply[1]
		field.directions = reply[2]
		field._core = core
		field._profile = options.profile if options else 0
	return field


## Lists the points that can be reached within [member GridwaveOptions.max_cost].
func get_movement_range(from_id: Vector2i, options: GridwaveOptions = null) -> GridwaveRange:
	var reach := GridwaveRange.new()
	var core := _prepared()
	if not core:
		return reach
	var arguments := [core.layout.point_of(from_id), core.layout.origin, core.weight_step]
	var reply := core.ask_once(&"movement_range", options, arguments)
	reach.status = _Errors.status_of(reply)
	if reach.status >= 0:
		reach.ids = reply[1]
		reach.costs = reply[2]
		core.layout.convert_to_ids(reach.ids)
	return reach


## Tells without a search whether any path leads from one point to another: [constant Gridwave.FOUND] if so.
func get_connection(from_id: Vector2i, to_id: Vector2i, profile := 0) -> Gridwave.Status:
	return _relate(&"connected", from_id, to_id, profile)


## Whether the unit can slide straight between two points.
func has_line_of_sight(from_id: Vector2i, to_id: Vector2i, profile := 0) -> bool:
	return _relate(&"line_of_sight", from_id, to_id, profile) == Gridwave.Status.FOUND


## The number of the point's room or island, which changes only when that does, or -1 if the unit does not fit there.
func get_point_island(id: Vector2i, profile := 0) -> int:
	var core := _prepared()
	if not core:
		return -1
	var reply: Array = core.handle.region(profile, core.layout.point_of(id))
	return reply[1] if _Errors.status_of(reply) == Gridwave.Status.FOUND else -1


## Where a [enum Gridwave.Direction], or an entry of a flow field, leads from a point, solid points aside. It is
## [param id] itself if that is nowhere.
func get_neighbor_id(id: Vector2i, direction: int, profile := 0) -> Vector2i:
	var core := _prepared()
	return core.neighbor(id, direction, profile) if core else id


## Allocates one search's memory now, so that no later query or slice stalls to do so.
func reserve() -> Error:
	var core := _prepared()
	return core.reserve() if core else ERR_UNCONFIGURED


func _prepared() -> _Core:
	_lock.lock()
	var core := _world.flushed() if _is_ready() else null
	_lock.unlock()
	return core


func _current_layout() -> _Layout:
	_lock.lock()
	var layout := _world.layout if _is_ready() else null
	_lock.unlock()
	return layout


func _shape_layout() -> _Layout:
	return _ShapeLayout.of(region, cell_shape, cell_size, offset)


func _lay_out(layout: _Layout, solid: bool) -> Error:
	if not layout.fit():
		return _Errors.refuse("each side of the region must be from 1 to 32768, not %s" % layout.size)
	var world := _World.new(layout, solid)
	var error := OK
	_lock.lock()
	for rules in _profiles:
		if error == OK:
			error = world.add_profile(rules)
	if error == OK:
		_world = world
		_dirty = false
	_lock.unlock()
	return error


func _is_ready() -> bool:
	if _dirty:
		_Errors.refuse("the grid is not laid out: set its region and call update()")
	return not _dirty


func _has_profile(profile: int) -> bool:
	var exists := profile >= 0 and profile < _profiles.size()
	if not exists:
		_Errors.refuse("the grid has no profile %d" % profile)
	return exists


func _has_point(id: Vector2i) -> bool:
	if not _dirty and region.has_point(id):
		return true
	if _is_ready():
		_Errors.refuse("the point %s is outside the region %s" % [id, region])
	return false


func _edit_point(id: Vector2i, method: StringName, value: Variant) -> void:
	if _has_point(id):
		_edit(Rect2i(id, Vector2i.ONE), method, value)


func _edit(area: Rect2i, method: StringName, value: Variant) -> void:
	_lock.lock()
	if _is_ready():
		_world.call(method, _world.areas_of(area), value)
	_lock.unlock()


# The weight in thousandths, the terrain, and whether the point is solid.
func _read_point(id: Vector2i) -> Vector3i:
	var point := Vector3i.ZERO
	_lock.lock()
	if _has_point(id):
		var index := _world.layout.index_of(id)
		var kind := _world.cells.kind_at(index)
		point = Vector3i(kind.x, kind.y, int(_world.cells.bytes[index] == 0))
	_lock.unlock()
	return point


func _begin(
	core: _Core, query: StringName, from_id: Vector2i, goal: Variant, options: GridwaveOptions
) -> GridwaveSearch:
	var search := GridwaveSearch.new()
	search._map = self
	search._core = core
	search._searcher = core.take_searcher()
	var reply := core.ask(search._searcher, query, options, [core.layout.point_of(from_id), goal])
	search._path = core.path_after(search._searcher, reply)
	return search


func _relate(query: StringName, from_id: Vector2i, to_id: Vector2i, profile: int) -> Gridwave.Status:
	var core := _prepared()
	if not core:
		return Gridwave.Status.REFUSED
	return _Errors.status_of(
		core.handle.call(query, profile, core.layout.point_of(from_id), core.layout.point_of(to_id))
	)


static func _copy_of(rules: GridwaveRules) -> GridwaveRules:
	var copy: GridwaveRules = rules.duplicate()
	copy.terrain_weights = rules.terrain_weights.duplicate()
	copy.terrain_barriers = rules.terrain_barriers.duplicate()
	return copy
