@tool
class_name GridwaveField
extends RefCounted
## Every point's way to its nearest goal, always exact for the grid as it stands.
##
## It does only the work that an answer needs, keeps that work, and after an edit mends what has changed.
## [codeblock]
## var field := GridwaveField.new(grid)
## field.aim([Vector2i(7, 7)])
## unit.position += field.get_direction(unit.position) * speed * delta
## [/codeblock]

const _Core := preload("internal/core.gd")
const _Errors := preload("internal/errors.gd")

var _grid: GridwaveGrid
var _handle := GridwaveHandle.new()
# These two are those of the last aim. The lock keeps them in step with the library's field.
var _core: _Core
var _profile := 0
var _lock := Mutex.new()


func _init(grid: GridwaveGrid = null) -> void:
	_grid = grid
	_Errors.error_of(_handle.create_field())


## Replaces the goals and the options, which it copies, and keeps the work that still holds. It takes what
## [method GridwaveGrid.get_flow_field] does, and a shape for [method find_path]. Aim it again once the grid has been
## resized or laid out anew.
func aim(to_ids: Array, options: GridwaveOptions = null) -> Error:
	var core := GridwaveGrid._core_of(_grid)
	if not core:
		return ERR_UNCONFIGURED
	if not _Errors.are_ids(to_ids):
		return ERR_INVALID_PARAMETER
	_lock.lock()
	var error := _Errors.error_of(core.ask(_handle, &"aim_field", options, [core.layout.points_of(to_ids)]))
	if error == OK:
		_core = core
		_profile = options.profile if options else 0
	_lock.unlock()
	return error


## Does about [param budget] units of work toward the whole field, so that later questions are only look-ups. Returns
## false while there is more to do.
func update(budget: int) -> bool:
	return _locked(_update.bind(_Core.budget_of(budget)), true)


## The cost from each point to its nearest goal, or [constant @GDScript.INF].
func get_costs(ids: Array) -> PackedFloat32Array:
	return _locked(_costs.bind(ids), PackedFloat32Array())


## For each point, the one to go to next. It is the point itself at a goal, or where none can be reached.
func get_next_ids(ids: Array) -> Array[Vector2i]:
	return _locked(_next_ids.bind(ids), [] as Array[Vector2i])


## For each point, one further along that a unit can glide straight to. With no shortcut, and on hexagons, it is the
## next id.
func get_waypoint_ids(ids: Array) -> Array[Vector2i]:
	return _locked(_waypoint_ids.bind(ids), [] as Array[Vector2i])


## The unit vector along which to glide from a position: toward the waypoint of its [method GridwaveMap.get_point_id].
## It is zero in a goal's cell, where none can be reached, off the map, and where the way is a link, whose end
## [method get_next_ids] tells. At a seam it leads off the map, and the game wraps the position.
func get_direction(position: Vector2) -> Vector2:
	var directions := get_directions([position])
	return directions[0] if directions else Vector2.ZERO


## As [method get_direction], for many units at once.
func get_directions(positions: PackedVector2Array) -> PackedVector2Array:
	return _locked(_directions.bind(positions), PackedVector2Array())


## Follows the field from a point. It answers as [method GridwaveGrid.find_nearest] does.
func find_path(from_id: Vector2i) -> GridwavePath:
	return _locked(_path.bind(from_id), GridwavePath.new())


## Every point's cost, direction and goal, as they stand now.
func read() -> GridwaveFlowField:
	return _locked(_read, GridwaveFlowField.new())


## The bytes that the library holds for this field.
func get_memory_usage() -> int:
	return _handle.bytes_held()


# Puts one of the questions below, each of which returns null if it is refused.
func _locked(question: Callable, if_refused: Variant) -> Variant:
	var answer: Variant = null
	var core := GridwaveGrid._core_of(_grid)
	_lock.lock()
	if core and core == _core:
		answer = question.call()
	elif core and _core:
		# It may have the same cells under other ids, which the library would not notice.
		_Errors.refuse("the grid has been resized or laid out anew: aim the field again")
	elif core:
		_Errors.refuse("the field has no goals yet: aim it first")
	_lock.unlock()
	return if_refused if answer == null else answer


func _update(budget: int) -> bool:
	return _Errors.status_of(_handle.update_field(_core.handle, budget)) != Gridwave.Status.IN_PROGRESS


func _costs(ids: Array) -> Variant:
	if not _Errors.are_ids(ids):
		return null
	var reply: Array = _handle.field_costs(_core.handle, _core.layout.points_of(ids))
	return reply[1] if _Errors.error_of(reply) == OK else null


# The reply with the directions and any waypoints, or an empty array.
func _ways(ids: Array, with_waypoints: bool) -> Array:
	if not _Errors.are_ids(ids):
		return []
	var reply: Array = _handle.field_ways(
		_core.handle, _core.layout.points_of(ids), with_waypoints, _core.layout.origin
	)
	if _Errors.error_of(reply) != OK:
		return []
	_core.layout.convert_to_ids(reply[2])
	return reply


func _next_ids(ids: Array) -> Variant:
	var ways := _ways(ids, false)
	if not ways:
		return null
	var next: Array[Vector2i] = []
	for i in ids.size():
		next.append(_core.neighbor(ids[i], ways[1][i], _profile))
	return next


func _waypoint_ids(ids: Array) -> Variant:
	var ways := _ways(ids, true)
	return ways[2] if ways else null


func _directions(positions: PackedVector2Array) -> Variant:
	var layout := _core.layout
	var ids: Array[Vector2i] = []
	var on_map := PackedInt32Array()
	for unit in positions.size():
		var id := layout.id_at(positions[unit])
		if layout.region.has_point(id):
			ids.append(id)
			on_map.append(unit)
	var ways := _ways(ids, true)
	if not ways:
		return null
	var vectors := PackedVector2Array()
	vectors.resize(positions.size())
	for i in ids.size():
		var direction: int = ways[1][i]
		if direction < Gridwave.FIRST_LINK:
			var target := layout.place_of(layout.unwrapped(ways[2][i], ids[i], direction))
			vectors[on_map[i]] = positions[on_map[i]].direction_to(layout.place_to_position * target)
	return vectors


func _path(from_id: Vector2i) -> GridwavePath:
	var path := GridwavePath.new()
	var reply: Array = _handle.field_path(_core.handle, _core.layout.point_of(from_id), _core.layout.origin)
	path.status = _Errors.status_of(reply)
	if path.status == Gridwave.Status.FOUND:
		_core.fill_path(path, reply)
	return path


func _read() -> GridwaveFlowField:
	var field := GridwaveFlowField.new()
	var reply: Array = _handle.read_field(_core.handle)
	if _Errors.error_of(reply) == OK:
		field.costs = reply[1]
		field.directions = reply[2]
		field.goals = reply[3]
		field.status = Gridwave.Status.NO_PATH if field.goals.count(-1) == field.goals.size() else Gridwave.Status.FOUND
		field._core = _core
		field._profile = _profile
	return field
