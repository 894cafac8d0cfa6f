@tool
extends RefCounted
## Where the cells of a map lie. It never changes once it has been fitted, so threads share it freely.
##
## A cell has four names. Its id is the user's. Its point is the library's, and counts from (0, 0). Its position is in
## pixels. Its place is its id, moved half a cell if it is in a shifted row or column, so that positions and points are
## both linear in places.
##
## Most points are just ids minus the origin. But some tile layouts have neighbours that no rule of the library
## matches; those are remapped onto a square or axial lattice, and the cells that this adds around them are solid.

enum Stagger { NONE, ODD_ROWS, EVEN_ROWS, ODD_COLUMNS, EVEN_COLUMNS }

const MAX_SIDE := 32768
const NUMBER_COUNT := 18
const _OUTSIDE := Vector2i(-1, -1)
# Which way each direction leads along x and y.
const _HEADINGS: Array[Vector2i] = [
	Vector2i(1, 0),
	Vector2i(1, 1),
	Vector2i(0, 1),
	Vector2i(-1, 1),
	Vector2i(-1, 0),
	Vector2i(-1, -1),
	Vector2i(0, -1),
	Vector2i(1, -1),
]
const _HEX_AXIAL := 4  # GW_MOVES_HEX_AXIAL
# For each stagger, the library's moves if the region starts on an even row or column, and if on an odd one.
const _HEX_MOVES: Dictionary[Stagger, Vector2i] = {
	Stagger.ODD_ROWS: Vector2i(5, 6),  # GW_MOVES_HEX_ODD_ROWS
	Stagger.EVEN_ROWS: Vector2i(6, 5),  # GW_MOVES_HEX_EVEN_ROWS
	Stagger.ODD_COLUMNS: Vector2i(7, 8),  # GW_MOVES_HEX_ODD_COLUMNS
	Stagger.EVEN_COLUMNS: Vector2i(8, 7),  # GW_MOVES_HEX_EVEN_COLUMNS
}

var region := Rect2i()
var is_hex := false
var stagger := Stagger.NONE
var place_to_position := Transform2D.IDENTITY
var place_to_lattice := Transform2D.IDENTITY

# These follow from those above.
var is_remapped := false
var origin := Vector2i.ZERO
var size := Vector2i.ZERO
# A lattice has square or axial coordinates, in which a position rounds to its cell.
var _position_to_lattice := Transform2D.IDENTITY
var _lattice_to_place := Transform2D.IDENTITY


## Works out the library's rectangle, and returns whether the library can hold it.
func fit() -> bool:
	is_remapped = place_to_lattice != Transform2D.IDENTITY
	origin = region.position
	size = region.size
	if is_remapped and _size_is_valid():
		var bounds := _lattice_bounds(region)
		origin = bounds.position
		size = bounds.size
	_lattice_to_place = place_to_lattice.affine_inverse()
	if stagger != Stagger.NONE and not is_remapped:
		var shear := Vector2(0.5, 0) if stagger <= Stagger.EVEN_ROWS else Vector2(0, 0.5)
		_lattice_to_place = Transform2D(Vector2(1, shear.y), Vector2(shear.x, 1), place_of(Vector2i.ZERO))
	var lattice_to_position := place_to_position * _lattice_to_place
	if lattice_to_position.determinant() != 0:  # cells may have no size
		_position_to_lattice = lattice_to_position.affine_inverse()
	return _size_is_valid()


## A copy for other ids, which has yet to be fitted.
func with_region(other: Rect2i) -> RefCounted:
	var copy: RefCounted = get_script().new()
	copy.read_numbers(to_numbers())
	copy.region = other
	return copy


## The library's moves for a hex map.
func hex_moves() -> int:
	if stagger == Stagger.NONE:
		return _HEX_AXIAL
	return _HEX_MOVES[stagger][(origin.y if stagger <= Stagger.EVEN_ROWS else origin.x) & 1]


func point_of(id: Vector2i) -> Vector2i:
	if not is_remapped:
		return id - origin
	return _lattice_of(id) - origin if region.has_point(id) else _OUTSIDE


## Each point's x and y.
func points_of(ids: Array) -> PackedInt32Array:
	var points := PackedInt32Array()
	for id: Vector2i in ids:
		var point := point_of(id)
		points.append(point.x)
		points.append(point.y)
	return points


## Where a cell is in an array of all cells, or -1 if it is outside the region.
func index_of(id: Vector2i) -> int:
	if not region.has_point(id):
		return -1
	var point := point_of(id) if is_remapped else id - origin
	return point.y * size.x + point.x


## The smallest rectangle of points that holds a rectangle of ids.
func points_around(area: Rect2i) -> Rect2i:
	var bounds := _lattice_bounds(area) if is_remapped else area
	return Rect2i(bounds.position - origin, bounds.size)


## For loops over a rectangle of ids: a cell's index is the sum of its row's entry here and its column's entry in
## column_offsets. That holds in every layout, as a cell's shift depends on its row alone, or on its column alone.
func row_starts(area: Rect2i) -> PackedInt32Array:
	var starts := PackedInt32Array()
	for y in range(area.position.y, area.end.y):
		starts.append(index_of(Vector2i(area.position.x, y)))
	return starts


func column_offsets(area: Rect2i) -> PackedInt32Array:
	var offsets := PackedInt32Array()
	var first := index_of(area.position)
	for x in range(area.position.x, area.end.x):
		offsets.append(index_of(Vector2i(x, area.position.y)) - first)
	return offsets


## Turns a point plus the origin, as the extension gives it, into an id.
func id_of(lattice: Vector2i) -> Vector2i:
	return _id_on_lattice(lattice) if is_remapped else lattice


## The id of the cell that holds a position, which may be outside the region.
func id_at(position: Vector2) -> Vector2i:
	var exact := _position_to_lattice * position
	if not exact.is_finite():
		return Vector2i.MIN
	var nearest := (exact + Vector2(0.5, 0.5)).floor()
	if is_hex:
		# Rounding picks a rhombus, whose two sharp corners lie in neighbouring hexagons.
		var rest := exact - nearest
		var reach := rest + Vector2.ONE * (rest.x + rest.y)
		var axis := reach.abs().max_axis_index()
		if absf(reach[axis]) > 1:
			nearest[axis] += signf(reach[axis])
	return _id_on_lattice(nearest)


## As id_of, in place.
func convert_to_ids(cells: Array[Vector2i]) -> void:
	if is_remapped:
		for i in cells.size():
			cells[i] = id_of(cells[i])


## Where a cell's waypoint lies for a unit that glides: beyond the edge, if the step in that direction crosses a seam.
func unwrapped(waypoint: Vector2i, id: Vector2i, direction: int) -> Vector2i:
	var offset := waypoint - id
	var heading := _HEADINGS[direction]
	for axis in 0 if is_remapped else 2:
		if offset[axis] * heading[axis] == mini(1 - size[axis], -1):
			waypoint[axis] += heading[axis] * size[axis]
	return waypoint


func place_of(id: Vector2i) -> Vector2:
	match stagger:
		Stagger.ODD_ROWS:
			return Vector2(id.x + 0.5 * (id.y & 1), id.y)
		Stagger.EVEN_ROWS:
			return Vector2(id.x + 0.5 * (~id.y & 1), id.y)
		Stagger.ODD_COLUMNS:
			return Vector2(id.x, id.y + 0.5 * (id.x & 1))
		Stagger.EVEN_COLUMNS:
			return Vector2(id.x, id.y + 0.5 * (~id.x & 1))
	return Vector2(id)


func positions_of(ids: Array[Vector2i]) -> PackedVector2Array:
	return place_to_position * PackedVector2Array(ids if stagger == Stagger.NONE else ids.map(place_of))


## NUMBER_COUNT numbers, for storing beside an index.
func to_numbers() -> PackedFloat64Array:
	var numbers := PackedFloat64Array([region.position.x, region.position.y, region.size.x, region.size.y])
	numbers.append_array([float(is_hex), stagger])
	for transform: Transform2D in [place_to_position, place_to_lattice]:
		for column in 3:
			numbers.append_array([transform[column].x, transform[column].y])
	return numbers


func read_numbers(numbers: PackedFloat64Array) -> void:
	region = Rect2i(int(numbers[0]), int(numbers[1]), int(numbers[2]), int(numbers[3]))
	is_hex = numbers[4] != 0
	stagger = int(numbers[5]) as Stagger
	for column in 3:
		place_to_position[column] = Vector2(numbers[6 + 2 * column], numbers[7 + 2 * column])
		place_to_lattice[column] = Vector2(numbers[12 + 2 * column], numbers[13 + 2 * column])


## The rectangles above, below, left and right of `hole` that make up the rest of the region.
func parts_outside(hole: Rect2i) -> Array[Rect2i]:
	var inner := region.intersection(hole)
	if not inner.has_area():
		return [region]
	var parts: Array[Rect2i] = [
		Rect2i(region.position.x, region.position.y, region.size.x, inner.position.y - region.position.y),
		Rect2i(region.position.x, inner.end.y, region.size.x, region.end.y - inner.end.y),
		Rect2i(region.position.x, inner.position.y, inner.position.x - region.position.x, inner.size.y),
		Rect2i(inner.end.x, inner.position.y, region.end.x - inner.end.x, inner.size.y),
	]
	return parts.filter(func(part: Rect2i) -> bool: return part.has_area())


func _id_on_lattice(lattice: Vector2) -> Vector2i:
	# The quarter takes off any shift, and absorbs rounding errors.
	return Vector2i((_lattice_to_place * lattice + Vector2(0.25, 0.25)).floor())


func _lattice_of(id: Vector2i) -> Vector2i:
	return Vector2i((place_to_lattice * place_of(id)).round())


func _lattice_bounds(area: Rect2i) -> Rect2i:
	# With a stagger, the farthest cell may be one in from a corner.
	var low := Vector2i.MAX
	var high := Vector2i.MIN
	for x: int in [0, 1, area.size.x - 2, area.size.x - 1]:
		for y: int in [0, 1, area.size.y - 2, area.size.y - 1]:
			var corner := _lattice_of(area.position + Vector2i(x, y).clamp(Vector2i.ZERO, area.size - Vector2i.ONE))
			low = low.min(corner)
			high = high.max(corner)
	return Rect2i(low, high - low + Vector2i.ONE)


func _size_is_valid() -> bool:
	return mini(size.x, size.y) >= 1 and maxi(size.x, size.y) <= MAX_SIDE
