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
const _TileRule := preload("internal/tile_rule.gd")
const _World := preload("internal/world.gd")

## The ids that the grid covers, up to 32,768 a side. After a change to this or the next three, call [method update].
## To keep the points, use [method resize] instead.
var region := Rect2i():
	set(value):
		_dirty = _dirty or value != region
		region = value
## What is added to every point's position.
var offset := Vector2.ZERO:
	set(value):
		if not value.is_equal_approx(offset):
			_dirty = true
			offset = value
## The size of a cell, for positions.
var cell_size := Vector2.ONE:
	set(value):
		if not value.is_equal_approx(cell_size):
			_dirty = true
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
# Only a grid from tiles has these.
var _tile_layout: _TileLayout
var _tile_reader: _TileReader


## As [method from_tile_map_layers], for one layer. The other arguments name custom data, and may be left empty.
static func from_tile_map_layer(
	layer: TileMapLayer, weight_data := "", solid_data := "", terrain_data := ""
) -> GridwaveGrid:
	var rule := {"weight": weight_data, "solid": solid_data, "terrain": terrain_data}
	for key: String in rule.keys():
		if rule[key] == "":
			rule.erase(key)
	return from_tile_map_layers([layer], rule)


## Makes a grid of the used cells of some [TileMapLayer]s, listed from the bottom up, or prints an error and returns
## null. They may have any one tile shape, size and layout. A cell is solid if no layer has a tile there, or if a
## [TileSet] no longer has the tile.
## [br][br]
## [param rule] may name custom data for any of the keys "weight", "solid", "terrain" and "height", as in
## [code]{"weight": "cost"}[/code]. A point is then solid if any of its tiles is, weighs 0 or is a scene. It has the
## topmost weight, and the topmost terrain and height but 0. An alternative tile is solid if the data for that says so
## of its base, and has the base's terrain or height if its own is 0.
## [br][br]
## Or it is a [Callable], which gets an array with each layer's [TileData], [PackedScene] or null. It returns a weight,
## where 0 is solid, or a dictionary of values for any of those keys. One call serves all cells with the same tiles.
static func from_tile_map_layers(layers: Array, rule: Variant = {}) -> GridwaveGrid:
	var used := _TileLayout.used_rect_of(layers)
	var tile_rule := _TileRule.new(rule)
	if not used.has_area() or tile_rule.check(layers) != OK:
		return null
	var grid := GridwaveGrid.new()
	grid._tile_layout = _TileLayout.new(layers[0])
	grid._tile_reader = _TileReader.new(layers, tile_rule)
	grid.region = used
	grid.cell_shape = grid._tile_layout.cell_shape as CellShape
	grid.cell_size = grid._tile_layout.cell_size
	grid.offset = grid._tile_layout.offset
	var layout := grid._layout_for(used)
	if not layout:
		return null
	var world := _World.new(layout, true)
	return grid if grid._tile_reader.read(world, used) == OK and grid._move_to(world) == OK else null


## Lays the grid out anew if [method is_dirty]. That makes every point plain floor and removes all links, but keeps the
## profiles. A grid from tiles keeps their layout, unless [member cell_shape] has changed.
func update() -> Error:
	if not _dirty:
		return OK
	var layout := _layout_for(region)
	if not layout:
		return ERR_INVALID_PARAMETER
	var world := _World.new(layout, layout.is_remapped)
	if layout.is_remapped:
		world.clear(region)
	return _move_to(world)


## Changes [member region], and keeps the profiles, the links and the points that are still inside. New points are
## plain floor or, on a grid from tiles, read from those. It is refused if a link would be left outside.
## Overlays must be made anew.
func resize(new_region: Rect2i) -> Error:
	_lock.lock()
	var error := _resize(new_region) if _is_ready() else ERR_UNCONFIGURED
	_lock.unlock()
	return error


## Reads a point from its tiles again, after the game has painted or erased one. That replaces any edits of the point.
func refresh_point(id: Vector2i) -> Error:
	if not _dirty and not region.has_point(id):
		return _Errors.refuse("the point %s is outside the region %s: call resize() to take it in" % [id, region])
	return refresh_region(Rect2i(id, Vector2i.ONE))


## As [method refresh_point], for the part of a rectangle that is inside the region.
func refresh_region(area: Rect2i) -> Error:
	if not _tile_reader:
		return _Errors.refuse("the grid has no tiles to read: make it with from_tile_map_layers()", ERR_UNCONFIGURED)
	_lock.lock()
	var error := OK if _is_ready() else ERR_UNCONFIGURED
	if error == OK and area.has_area() and area.intersects(region):
		error = _tile_reader.read(_world, area.intersection(region))
	_lock.unlock()
	return error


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


## Sets the cost of entering a point, which must not be negative. Searches count it as at least 1/256 and at most
## 65,535, so not even [constant @GDScript.INF] is solid.
func set_point_weight_scale(id: Vector2i, weight_scale: float) -> void:
	_edit_point(id, &"fill_weight", weight_scale)


## Sets a point's height, from -1,000,000 to 1,000,000. Each profile's [GridwaveRules] can price and limit the slopes.
func set_point_height(id: Vector2i, height: float) -> void:
	_edit_point(id, &"fill_height", height)


## Gives a point a number of your choice, by which each profile's [GridwaveRules] can weigh it or put barriers on it.
func set_point_terrain(id: Vector2i, terrain: int) -> void:
	_edit_point(id, &"fill_terrain", terrain)


## As [method set_point_solid], for the part of a rectangle that is inside the region.
func fill_solid_region(area: Rect2i, solid := true) -> void:
	_edit(area, &"fill_solid", solid)


## As [method set_point_weight_scale], for the part of a rectangle that is inside the region.
func fill_weight_scale_region(area: Rect2i, weight_scale: float) -> void:
	_edit(area, &"fill_weight", weight_scale)


## As [method set_point_height], for the part of a rectangle that is inside the region.
func fill_height_region(area: Rect2i, height: float) -> void:
	_edit(area, &"fill_height", height)


## As [method set_point_terrain], for the part of a rectangle that is inside the region.
func fill_terrain_region(area: Rect2i, terrain: int) -> void:
	_edit(area, &"fill_terrain", terrain)


## Sets every point at once from a byte for each, row by row, such as the data of an [constant Image.FORMAT_L8] image.
## 0 is solid, and any other byte is the weight scale. Every terrain becomes 0.
func set_weight_scales(bytes: PackedByteArray) -> Error:
	_lock.lock()
	var error := _world.replace_weights(bytes) if _is_ready() else ERR_UNCONFIGURED
	_lock.unlock()
	return error


## Sets every point's height at once, row by row.
func set_heights(heights: PackedFloat32Array) -> Error:
	_lock.lock()
	var error := _world.replace_heights(heights) if _is_ready() else ERR_UNCONFIGURED
	_lock.unlock()
	return error


## Whether a point is solid.
func is_point_solid(id: Vector2i) -> bool:
	return _read_point(id, &"is_solid_at", false)


## A point's weight scale.
func get_point_weight_scale(id: Vector2i) -> float:
	return _read_point(id, &"weight_at", 0.0)


## A point's height.
func get_point_height(id: Vector2i) -> float:
	return _read_point(id, &"height_at", 0.0)


## A point's terrain.
func get_point_terrain(id: Vector2i) -> int:
	return _read_point(id, &"terrain_at", 0)


## Adds a kind of unit, and returns its number for [member GridwaveOptions.profile], or -1 if the rules are refused.
func add_profile(rules: GridwaveRules) -> int:
	if not rules:
		_Errors.refuse("the rules are null")
		return -1
	var copy := rules._copy()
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
	var rules := _profiles[profile]._copy() if _has_profile(profile) else null
	_lock.unlock()
	return rules


## Replaces a profile's rules, and keeps its links. Before [method update], it is that which checks them.
func set_rules(rules: GridwaveRules, profile := 0) -> Error:
	if not rules:
		return _Errors.refuse("the rules are null")
	var copy := rules._copy()
	var error := ERR_INVALID_PARAMETER
	_lock.lock()
	if _has_profile(profile):
		error = OK if _dirty else _world.set_rules(profile, copy)
	if error == OK:
		_profiles[profile] = copy
	_lock.unlock()
	return error


## Replaces all of a profile's stairs, portals and jumps with a list of [GridwaveLink].
func set_links(links: Array, profile := 0) -> Error:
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
## With none there is no path.
func find_nearest(from_id: Vector2i, to_ids: Array, options: GridwaveOptions = null) -> GridwavePath:
	var core := _current_core()
	if not core or not _Errors.are_ids(to_ids):
		return GridwavePath.new()
	return core.search(&"search_nearest", from_id, core.layout.points_of(to_ids), options)


## Sets up [method find_path] as a search that can be spread over frames.
func begin_path(from_id: Vector2i, to_id: Vector2i, options: GridwaveOptions = null) -> GridwaveSearch:
	var core := _current_core()
	var search := GridwaveSearch.new()
	if core:
		search._begin(self, core, &"begin", options, [core.layout.point_of(from_id), core.layout.point_of(to_id)])
	return search


## Sets up [method find_nearest] as a search that can be spread over frames.
func begin_nearest(from_id: Vector2i, to_ids: Array, options: GridwaveOptions = null) -> GridwaveSearch:
	var core := _current_core()
	var search := GridwaveSearch.new()
	if core and _Errors.are_ids(to_ids):
		var ends := [core.layout.point_of(from_id), core.layout.points_of(to_ids)]
		search._begin(self, core, &"begin_nearest", options, ends)
	return search


## Finds every point's cost and first step to the nearest of [param to_ids], once. To keep that through
## edits, see [GridwaveField].
func get_flow_field(to_ids: Array, options: GridwaveOptions = null) -> GridwaveFlowField:
	var core := _current_core()
	return core.flow_field(to_ids, options) if core and _Errors.are_ids(to_ids) else GridwaveFlowField.new()


## Lists the points that can be reached within [member GridwaveOptions.max_cost].
func get_movement_range(from_id: Vector2i, options: GridwaveOptions = null) -> GridwaveRange:
	var core := _current_core()
	return core.movement_range(from_id, options) if core else GridwaveRange.new()


## Tells without a search whether any path leads from one point to another: [constant Gridwave.FOUND] if so.
func get_connection(from_id: Vector2i, to_id: Vector2i, profile := 0) -> Gridwave.Status:
	var core := _current_core()
	return core.relate(&"connected", from_id, to_id, profile) if core else Gridwave.Status.REFUSED


## Whether the unit can slide straight between two points. For looking and shooting, use [method can_see].
func has_line_of_sight(from_id: Vector2i, to_id: Vector2i, profile := 0) -> bool:
	var core := _current_core()
	return core and core.relate(&"line_of_sight", from_id, to_id, profile) == Gridwave.Status.FOUND


## The points that are seen from one, lit solid ones included. Solid points, thin walls and
## [constant Gridwave.OVERLAY_SOLID] stop light. [param radius] is in cells: between centres on squares, and in steps on
## hexagons. The options may give a profile and an overlay, and nothing else.
func get_field_of_view(from_id: Vector2i, radius := INF, options: GridwaveOptions = null) -> Array[Vector2i]:
	var core := _current_core()
	return core.field_of_view(from_id, radius, options) if core else [] as Array[Vector2i]


## Whether [method get_field_of_view] would list [param to_id].
func can_see(from_id: Vector2i, to_id: Vector2i, options: GridwaveOptions = null) -> bool:
	var core := _current_core()
	return core and core.look(from_id, to_id, options)[0] == Gridwave.Status.FOUND


## Where a shot ends: at [param to_id] if that is seen, or else at the first opaque point on the line or the last before
## a thin wall. It is [param from_id] if the call is refused.
func get_sight_end(from_id: Vector2i, to_id: Vector2i, options: GridwaveOptions = null) -> Vector2i:
	var core := _current_core()
	return core.look(from_id, to_id, options)[1] if core else from_id


## The number of the point's room or island, which changes only when that does, or -1 if the unit does not fit there.
func get_point_island(id: Vector2i, profile := 0) -> int:
	var core := _current_core()
	return core.island(id, profile) if core else -1


## Where a [enum Gridwave.Direction], or an entry of a flow field, leads from a point, solid points aside. It is
## [param id] itself if that is nowhere.
func get_neighbor_id(id: Vector2i, direction: int, profile := 0) -> Vector2i:
	var core := _current_core()
	return core.neighbor(id, direction, profile) if core else id


## Allocates one search's memory now, so that no later query or slice stalls to do so.
func reserve() -> Error:
	var core := _current_core()
	return core.reserve() if core else ERR_UNCONFIGURED


## Does about [param budget] units of work toward making a profile's searches faster, and returns false while there is
## more to do. Call it again after edits, or in every frame. Costs never depend on it, but which of several equal paths
## is chosen may.
func prepare(budget: int, profile := 0) -> bool:
	var core := _current_core()
	return core.prepare(profile, budget) if core else true


func _current_core() -> _Core:
	_lock.lock()
	var core := _world.flushed() if _is_ready() else null
	_lock.unlock()
	return core


# For the classes that work on a grid. It prints an error and returns null if there is none, or it is not ready.
static func _core_of(grid: GridwaveGrid) -> _Core:
	if not grid:
		_Errors.refuse("the grid is null: pass one to new()")
	return grid._current_core() if grid else null


func _current_layout() -> _Layout:
	_lock.lock()
	var layout := _world.layout if _is_ready() else null
	_lock.unlock()
	return layout


# Prints an error and returns null if the library cannot hold the region.
func _layout_for(ids: Rect2i) -> _Layout:
	var layout: _Layout
	if _tile_layout and cell_shape == _tile_layout.cell_shape:
		layout = _tile_layout.of(ids, cell_size, offset)
	else:
		layout = _ShapeLayout.of(ids, cell_shape, cell_size, offset)
	if layout.fit():
		return layout
	_Errors.refuse("each side of the region must be from 1 to 32768, not %s" % layout.size)
	return null


func _resize(new_region: Rect2i) -> Error:
	if new_region == region:
		return OK
	var layout := _layout_for(new_region)
	if not layout:
		return ERR_INVALID_PARAMETER
	var world := _World.new(layout, true)
	world.copy_points_from(_world)
	for area in layout.parts_outside(region):
		var error := _tile_reader.read(world, area) if _tile_reader else world.clear(area)
		if error != OK:
			return error
	return _move_to(world, true)


# Gives a new world the profiles, and puts it in the old one's place unless that fails.
func _move_to(world: _World, keep_links := false) -> Error:
	var error := OK
	_lock.lock()
	for rules in _profiles:
		if error == OK:
			error = world.add_profile(rules)
	if error == OK and keep_links:
		error = world.copy_links_from(_world)
	if error == OK:
		_world = world
		region = world.layout.region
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


func _read_point(id: Vector2i, method: StringName, if_refused: Variant) -> Variant:
	_lock.lock()
	var value: Variant = _world.cells.call(method, _world.layout.index_of(id)) if _has_point(id) else if_refused
	_lock.unlock()
	return value
