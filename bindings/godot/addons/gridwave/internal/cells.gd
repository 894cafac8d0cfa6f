@tool
extends RefCounted
## The points of a grid as the library takes them, and which of them it has yet to be told of.
##
## Each terrain that is in use has a byte from 1 to 255. Byte 0 is solid.

const Errors := preload("errors.gd")
const Layout := preload("layout.gd")
const Plane2D := preload("plane.gd")

const _BYTE_COUNT := 256
# Terrain 0 keeps this byte even while no point has it.
const _PLAIN := 1
# With more edits than one for each so many cells, a write of their bounding box is cheaper than a write for each.
const _CELLS_FOR_EACH_EDIT := 256
const _FULL := "a grid holds 255 different terrains at one time"

var size: Vector2i
## What the library sees.
var bytes := PackedByteArray()
var weights: Plane2D
var heights: Plane2D
## The terrain of each byte.
var terrains := PackedInt32Array()
var terrains_changed := false
var edits: Array[Rect2i] = []

# The byte that each point has, or would have if it were not solid. 0 stands for the plain one.
var _beneath := PackedByteArray()
var _byte_of: Dictionary[int, int] = {0: _PLAIN}
var _free_bytes: Array = range(_BYTE_COUNT - 1, _PLAIN, -1)


func _init(cells_size: Vector2i, solid: bool) -> void:
	size = cells_size
	bytes.resize(size.x * size.y)
	bytes.fill(0 if solid else _PLAIN)
	_beneath = bytes.duplicate()
	weights = Plane2D.new(size, 1.0)
	heights = Plane2D.new(size, 0.0)
	terrains.resize(_BYTE_COUNT)


func is_solid_at(index: int) -> bool:
	return bytes[index] == 0


func weight_at(index: int) -> float:
	return weights.at(index)


func height_at(index: int) -> float:
	return heights.at(index)


func terrain_at(index: int) -> int:
	return terrains[_beneath[index]]


func set_solid(point: Vector2i, solid: bool) -> void:
	var index := point.y * size.x + point.x
	if solid != (bytes[index] == 0):
		bytes[index] = 0 if solid else maxi(_beneath[index], _PLAIN)
		_note(Rect2i(point, Vector2i.ONE))


func fill_solid(area: Rect2i, solid: bool) -> void:
	for y in range(area.position.y, area.end.y):
		for index in range(y * size.x + area.position.x, y * size.x + area.end.x):
			bytes[index] = 0 if solid else maxi(_beneath[index], _PLAIN)
	_note(area)


## `plane` is the weights or the heights.
func fill_plane(plane: Plane2D, area: Rect2i, value: float) -> void:
	plane.fill(area, value)
	_note(area)


func fill_terrain(area: Rect2i, terrain: int) -> Error:
	var byte := _byte_for(terrain)
	if byte == 0:
		return Errors.refuse(_FULL)
	for y in range(area.position.y, area.end.y):
		for index in range(y * size.x + area.position.x, y * size.x + area.end.x):
			_beneath[index] = byte
			if bytes[index] != 0:
				bytes[index] = byte
	_note(area)
	return OK


## As World.paint, for points that have been checked. If the bytes run out, no cell changes.
func paint(layout: Layout, area: Rect2i, numbers: PackedInt32Array, points: Array[Dictionary]) -> Error:
	var terrain_bytes := PackedByteArray()
	var seen_bytes := PackedByteArray()
	for point in points:
		var byte := _byte_for(point.terrain, terrain_bytes)
		if byte == 0:
			return Errors.refuse(_FULL)
		terrain_bytes.append(byte)
		seen_bytes.append(0 if point.solid else byte)
	weights.paint(layout, area, numbers, points.map(func(point: Dictionary) -> float: return point.weight))
	heights.paint(layout, area, numbers, points.map(func(point: Dictionary) -> float: return point.height))
	var columns := layout.column_offsets(area)
	var cell := 0
	for row in layout.row_starts(area):
		for column in columns:
			var number := numbers[cell]
			_beneath[row + column] = terrain_bytes[number]
			bytes[row + column] = seen_bytes[number]
			cell += 1
	_note(layout.points_around(area))
	return OK


## Takes the terrains of other cells, and their points wherever the two regions overlap. These cells must be new.
func copy_from(old: RefCounted, old_layout: Layout, layout: Layout) -> void:
	terrains = old.terrains.duplicate()
	weights.copy_from(old.weights, old_layout, layout)
	heights.copy_from(old.heights, old_layout, layout)
	_byte_of = old._byte_of.duplicate()
	_free_bytes = old._free_bytes.duplicate()
	var old_bytes: PackedByteArray = old.bytes
	var old_beneath: PackedByteArray = old._beneath
	var area := layout.region.intersection(old_layout.region)
	var rows := layout.row_starts(area)
	var columns := layout.column_offsets(area)
	var old_rows := old_layout.row_starts(area)
	var old_columns := old_layout.column_offsets(area)
	for y in rows.size():
		for x in columns.size():
			var index := rows[y] + columns[x]
			var old_index := old_rows[y] + old_columns[x]
			bytes[index] = old_bytes[old_index]
			_beneath[index] = old_beneath[old_index]


## Makes each byte the whole weight that it says, in terrain 0.
func replace_weights(whole_weights: PackedByteArray) -> void:
	bytes = whole_weights.duplicate()
	_beneath.fill(_PLAIN)
	if bytes.count(0) + bytes.count(_PLAIN) == bytes.size():
		weights.reset()
	else:
		var values := PackedFloat64Array(Array(whole_weights))
		for index in bytes.size():
			if bytes[index] == 0:
				values[index] = 1.0
			else:
				bytes[index] = _PLAIN
		weights.values = values
	note_all()


func note_all() -> void:
	edits = [Rect2i(Vector2i.ZERO, size)]


## Returns 0 if all bytes are in use. Those in `promised` are about to be.
func _byte_for(terrain: int, promised := PackedByteArray()) -> int:
	if terrain in _byte_of:
		return _byte_of[terrain]
	if _free_bytes.is_empty():
		for byte in range(_PLAIN + 1, _BYTE_COUNT):
			if not promised.has(byte) and not _beneath.has(byte):
				_byte_of.erase(terrains[byte])
				_free_bytes.append(byte)
	if _free_bytes.is_empty():
		return 0
	var byte: int = _free_bytes.pop_back()
	terrains[byte] = terrain
	_byte_of[terrain] = byte
	terrains_changed = true
	return byte


func _note(area: Rect2i) -> void:
	if edits.size() * _CELLS_FOR_EACH_EDIT > bytes.size():
		for edit in edits:
			area = area.merge(edit)
		edits.clear()
	edits.append(area)
