@tool
class_name GridwaveIndex
extends GridwaveMap
## A snapshot of one profile of a grid, built for the fastest queries. They take no profile and no overlay.

## How long a build may take, in exchange for the speed of queries.
enum Effort {
	## For the fastest queries.
	FULL = 0,  # GW_EFFORT_FULL
	## For indexing a level while it loads.
	QUICK = 1,  # GW_EFFORT_QUICK
}

## What an index holds besides its map.
enum Contents {
	## Nothing, so it searches as a grid does.
	MAP_ONLY = 0,  # GW_INDEX_MAP_ONLY
	## These make searches on terrain a few times faster than a grid's.
	LANDMARKS = 1,  # GW_INDEX_LANDMARKS
	## This finds far paths with next to no search.
	HIERARCHY = 2,  # GW_INDEX_HIERARCHY
}

# A saved index is this mark, the layout's numbers and the unit of its costs, their MD5, and then the library's bytes.
const _MARK := "GWGODOT1"
const _NUMBERS_START := 8
const _NUMBERS_END := _NUMBERS_START + 8 * (_Layout.NUMBER_COUNT + 1)
const _HEADER_SIZE := _NUMBERS_END + 16

var _core: _Core
# The handle of the running build, or of the next.
var _building := GridwaveHandle.new()


## Builds the index, which does not need the grid afterwards. To keep the game running, call it on a [Thread] or the
## [WorkerThreadPool]; if the grid is edited meanwhile, its next query waits for the build.
## Returns [constant ERR_SKIP] if it was cancelled.
func build(grid: GridwaveGrid, profile := 0, effort := Effort.FULL) -> Error:
	if not grid:
		return _Errors.refuse("the grid is null")
	var source := grid._current_core()
	if not source:
		return ERR_UNCONFIGURED
	var built := _Core.new(_building_handle(), source.layout)
	var error := _Errors.error_of(built.handle.build_index(source.handle, profile, effort))
	_lock.lock()
	_building = GridwaveHandle.new()
	if error == OK:
		_core = built
	_lock.unlock()
	return error


## How far the running build has come, from 0 to 1. With none running it is 0.
func get_progress() -> float:
	return _building_handle().get_progress()


## Stops the running build or, as its thread may not have started yet, the next one.
func cancel() -> void:
	_building_handle().cancel()


## The ids that the index covers.
func get_region() -> Rect2i:
	var layout := _current_layout()
	return layout.region if layout else Rect2i()


## What it holds besides its map. A build keeps only what fits its budget and makes queries faster.
func get_contents() -> Contents:
	var core := _current_core()
	return core.handle.index_contents() if core else Contents.MAP_ONLY


## The index, with its region and positions, as bytes that this and every later release can load on any CPU.
func save_to_buffer() -> PackedByteArray:
	var core := _current_core()
	if not core:
		return PackedByteArray()
	var reply: Array = core.handle.save_index()
	if _Errors.error_of(reply) != OK:
		return PackedByteArray()
	var numbers := (core.layout.to_numbers() + PackedFloat64Array([core.stored_unit])).to_byte_array()
	return _MARK.to_ascii_buffer() + numbers + _checksum(numbers) + reply[1]


## Loads what [method save_to_buffer] gave, or an index that was saved in another language, whose ids start at (0, 0).
func load_from_buffer(buffer: PackedByteArray) -> Error:
	var loaded := _Core.new(GridwaveHandle.new(), _Layout.new())
	var has_header := buffer.slice(0, _NUMBERS_START) == _MARK.to_ascii_buffer()
	var error := _Errors.error_of(loaded.handle.load_index(buffer.slice(_HEADER_SIZE) if has_header else buffer))
	if error != OK:
		return error
	var size: Vector2i = loaded.handle.index_size()[1]
	loaded.layout.region.size = size
	if has_header:
		var numbers := buffer.slice(_NUMBERS_START, _NUMBERS_END)
		if _checksum(numbers) != buffer.slice(_NUMBERS_END, _HEADER_SIZE):
			return _Errors.refuse("the stored index's header is damaged", ERR_FILE_CORRUPT)
		loaded.layout.read_numbers(numbers.to_float64_array())
		loaded.stored_unit = numbers.to_float64_array()[-1]
	if not loaded.layout.fit() or loaded.layout.size != size:
		return _Errors.refuse("the stored index's header is for another map", ERR_FILE_CORRUPT)
	_lock.lock()
	_core = loaded
	_lock.unlock()
	return OK


func _current_core() -> _Core:
	_lock.lock()
	var core := _core
	_lock.unlock()
	if not core:
		_Errors.refuse("the index is empty: call build() or load_from_buffer() first")
	return core


func _building_handle() -> GridwaveHandle:
	_lock.lock()
	var handle := _building
	_lock.unlock()
	return handle


static func _checksum(bytes: PackedByteArray) -> PackedByteArray:
	var context := HashingContext.new()
	context.start(HashingContext.HASH_MD5)
	context.update(bytes)
	return context.finish()
