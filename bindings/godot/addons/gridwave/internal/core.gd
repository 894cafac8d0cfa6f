@tool
extends RefCounted
## A grid or an index of the library, with its layout and its idle searchers. It runs queries in ids and weights.

const Errors := preload("errors.gd")
const Layout := preload("layout.gd")

# A search is given no buffer, so this is its status when it finds a path.
const _BUFFER_TOO_SMALL := 2  # GW_BUFFER_TOO_SMALL

var handle: GridwaveHandle
var layout: Layout
## The weight that a cost of 1 stands for. It differs from 1 only in an index that release 1.1 saved.
var stored_unit := 1.0

# A query takes one and gives it back, so threads never wait for each other's searches.
var _searchers: Array[GridwaveHandle] = []
var _lock := Mutex.new()


func _init(map_handle: GridwaveHandle, map_layout: Layout) -> void:
	handle = map_handle
	layout = map_layout


## Keeps a budget within 32 bits.
static func budget_of(budget: int) -> int:
	return clampi(budget, 0, 0x7FFFFFFF)


func take_searcher() -> GridwaveHandle:
	_lock.lock()
	var searcher: GridwaveHandle = _searchers.pop_back()
	_lock.unlock()
	if not searcher:
		searcher = GridwaveHandle.new()
		Errors.error_of(searcher.create_searcher())
	return searcher


func bytes_held() -> int:
	var total: int = handle.bytes_held()
	_lock.lock()
	for searcher in _searchers:
		total += searcher.bytes_held()
	_lock.unlock()
	return total


## Calls a query of a searcher, a field or a crowd, with the arguments that follow the options, and returns its reply.
func ask(worker: GridwaveHandle, query: StringName, options: GridwaveOptions, arguments: Array) -> Array:
	# The library would take a longer overlay, such as one from before a resize, and read its rows askew.
	if options and options.overlay.size() > layout.size.x * layout.size.y:
		Errors.refuse("the overlay is too long for the map: make it anew with create_overlay()")
		return [Errors.PRINTED]
	if options and stored_unit != 1:
		options = _in_stored_units(options)
	return worker.callv(query, [handle, options] + arguments)


## As ask, on any idle searcher.
func ask_once(query: StringName, options: GridwaveOptions, arguments: Array) -> Array:
	var searcher := take_searcher()
	var reply := ask(searcher, query, options, arguments)
	_give_back(searcher)
	return reply


func reserve() -> Error:
	var searcher := take_searcher()
	var error := Errors.error_of(searcher.reserve(handle))
	_give_back(searcher)
	return error


## A short cut past options and GridwavePath, which cost several times as much as a short search.
func id_path(from_id: Vector2i, to_id: Vector2i, partial: bool) -> Array[Vector2i]:
	var searcher := take_searcher()
	var start := layout.point_of(from_id)
	var ids: Variant = searcher.id_path(handle, int(partial), start, layout.point_of(to_id), layout.origin)
	_give_back(searcher)
	if ids is int:
		Errors.error_of([ids])
		return []
	if layout.is_remapped:
		layout.convert_to_ids(ids)
	return ids


## `goal` is a point, or what Layout.points_of gives.
func search(query: StringName, from_id: Vector2i, goal: Variant, options: GridwaveOptions) -> GridwavePath:
	var searcher := take_searcher()
	return path_after(searcher, ask(searcher, query, options, [layout.point_of(from_id), goal]))


func advance(searcher: GridwaveHandle, budget: int) -> GridwavePath:
	return path_after(searcher, searcher.advance(handle, budget))


## Reads the answer to a search, and gives the searcher back unless it has more to do.
func path_after(searcher: GridwaveHandle, reply: Array) -> GridwavePath:
	var path := GridwavePath.new()
	path.status = Errors.status_of(reply)
	if path.status == Gridwave.Status.IN_PROGRESS:
		return path
	var has_path: bool = reply[0] in [Gridwave.Status.FOUND, Gridwave.Status.PARTIAL, _BUFFER_TOO_SMALL]
	if has_path:
		reply = searcher.last_path(layout.origin)
		path.status = Errors.status_of(reply)
	_give_back(searcher)
	if has_path and path.status >= 0:
		fill_path(path, reply)
		path.links = reply[4]
	return path


## Takes the ids, the cost and the goal from a reply.
func fill_path(path: GridwavePath, reply: Array) -> void:
	path.ids = reply[1]
	path.cost = reply[2] * stored_unit
	path.goal = reply[3]
	path._layout = layout
	layout.convert_to_ids(path.ids)


func flow_field(to_ids: Array, options: GridwaveOptions) -> GridwaveFlowField:
	var field := GridwaveFlowField.new()
	var reply := ask_once(&"flow_field", options, [layout.points_of(to_ids)])
	field.status = Errors.status_of(reply)
	if field.status >= 0:
		field.costs = reply[1]
		field.directions = reply[2]
		field._core = self
		field._profile = options.profile if options else 0
	return field


func movement_range(from_id: Vector2i, options: GridwaveOptions) -> GridwaveRange:
	var reach := GridwaveRange.new()
	var reply := ask_once(&"movement_range", options, [layout.point_of(from_id), layout.origin])
	reach.status = Errors.status_of(reply)
	if reach.status >= 0:
		reach.ids = reply[1]
		reach.costs = reply[2]
		layout.convert_to_ids(reach.ids)
	return reach


func field_of_view(from_id: Vector2i, radius: float, options: GridwaveOptions) -> Array[Vector2i]:
	var reply := ask_once(&"field_of_view", options, [layout.point_of(from_id), radius, layout.origin])
	if Errors.error_of(reply) != OK:
		return []
	layout.convert_to_ids(reply[1])
	# The solid cells that pad a remapped layout are lit too.
	return reply[1].filter(layout.region.has_point) if layout.is_remapped else reply[1]


## Whether the target is seen, as a status, and the id at which the line to it ends.
func look(from_id: Vector2i, to_id: Vector2i, options: GridwaveOptions) -> Array:
	var reply := ask_once(&"sees", options, [layout.point_of(from_id), layout.point_of(to_id)])
	var status := Errors.status_of(reply)
	if status == Gridwave.Status.NO_PATH:
		return [status, layout.id_of(reply[1] + layout.origin)]
	return [status, to_id if status == Gridwave.Status.FOUND else from_id]


## Asks the grid a question about two points that needs no searcher.
func relate(query: StringName, from_id: Vector2i, to_id: Vector2i, profile: int) -> Gridwave.Status:
	return Errors.status_of(handle.call(query, profile, layout.point_of(from_id), layout.point_of(to_id)))


func island(id: Vector2i, profile: int) -> int:
	var reply: Array = handle.region(profile, layout.point_of(id))
	return reply[1] if Errors.status_of(reply) == Gridwave.Status.FOUND else -1


## Returns false while there is more to do.
func prepare(profile: int, budget: int) -> bool:
	return Errors.status_of(handle.prepare(profile, budget_of(budget))) != Gridwave.Status.IN_PROGRESS


## Returns `id` itself if the direction leads nowhere.
func neighbor(id: Vector2i, direction: int, profile: int) -> Vector2i:
	var reply: Array = handle.step(profile, layout.point_of(id), direction)
	if Errors.status_of(reply) != Gridwave.Status.FOUND:
		return id
	var next := layout.id_of(reply[1] + layout.origin)
	return next if layout.region.has_point(next) else id


func _in_stored_units(options: GridwaveOptions) -> GridwaveOptions:
	var copy := GridwaveOptions.new()
	for property in copy.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			copy.set(property.name, options.get(property.name))
	# The slack makes up for rounding, so that a path's cost is never too low a limit for that path.
	copy.max_cost = options.max_cost / stored_unit * (1 + 1e-15)
	return copy


func _give_back(searcher: GridwaveHandle) -> void:
	_lock.lock()
	_searchers.append(searcher)
	_lock.unlock()
