@tool
class_name GridwaveSearch
extends RefCounted
## A search that is spread over frames. However it is sliced, the answer is the same.

const _Core := preload("internal/core.gd")

var _map: GridwaveMap
var _core: _Core
var _searcher: GridwaveHandle
var _path := GridwavePath.new()
var _lock := Mutex.new()


## Does about [param budget] units of work, each under a microsecond on average. Returns whether it has ended.
func advance(budget: int) -> bool:
	_lock.lock()
	if _path.status == Gridwave.Status.IN_PROGRESS:
		_path = _slice(_Core.budget_of(budget))
	var ended := _path.status != Gridwave.Status.IN_PROGRESS
	_lock.unlock()
	return ended


## The answer so far. Its status is [constant Gridwave.IN_PROGRESS] until the search ends, and
## [constant Gridwave.GRID_CHANGED] if an edit of the grid ended it.
func get_result() -> GridwavePath:
	_lock.lock()
	var path := _path
	_lock.unlock()
	return path


func _begin(map: GridwaveMap, core: _Core, query: StringName, options: GridwaveOptions, ends: Array) -> void:
	_map = map
	_core = core
	_searcher = core.take_searcher()
	_path = core.path_after(_searcher, core.ask(_searcher, query, options, ends))


func _slice(budget: int) -> GridwavePath:
	var core := _map._current_core()
	if core == _core:
		return core.advance(_searcher, budget)
	# A grid that was laid out anew may have the same cells under other ids, which the library would not notice.
	var path := GridwavePath.new()
	path.status = Gridwave.Status.GRID_CHANGED if core else Gridwave.Status.REFUSED
	return path
