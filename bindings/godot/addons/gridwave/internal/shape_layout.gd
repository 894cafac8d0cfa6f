@tool
extends Object
## Makes a layout from a grid's properties. A shape here is a GridwaveGrid.CellShape.

const Layout := preload("layout.gd")

const _SQUARE := 0
const _ISOMETRIC_RIGHT := 1
const _ISOMETRIC_DOWN := 2
# The staggered shapes follow this one, in the order of Layout.Stagger.
const _HEX_AXIAL := 3

const _MIDDLE := Vector2(0.5, 0.5)
const _POINTY := Transform2D(Vector2(1, 0), Vector2(0, 0.75), _MIDDLE)
const _FLAT := Transform2D(Vector2(0.75, 0), Vector2(0, 1), _MIDDLE)
# For each shape, from places to positions with cells of size 1. As in AStarGrid2D, the position of a square cell is
# its top-left corner, and that of any other is its middle.
const _PLACEMENTS: Array[Transform2D] = [
	Transform2D.IDENTITY,
	Transform2D(Vector2(0.5, -0.5), Vector2(0.5, 0.5), _MIDDLE),
	Transform2D(Vector2(0.5, 0.5), Vector2(-0.5, 0.5), _MIDDLE),
	Transform2D(Vector2(1, 0), Vector2(0.5, 0.75), _MIDDLE),
	_POINTY,
	_POINTY,
	_FLAT,
	_FLAT,
]


static func of(region: Rect2i, shape: int, cell_size: Vector2, offset: Vector2) -> Layout:
	var layout := Layout.new()
	layout.region = region
	layout.is_hex = shape >= _HEX_AXIAL
	layout.stagger = maxi(shape - _HEX_AXIAL, 0) as Layout.Stagger
	layout.place_to_position = _PLACEMENTS[shape].scaled(cell_size).translated(offset)
	return layout


## The shape that is most like a layout of tiles.
static func nearest_shape(layout: Layout) -> int:
	if layout.is_hex:
		return _HEX_AXIAL + layout.stagger
	var east := layout.place_to_position.x
	if east.y == 0 and layout.place_to_lattice == Transform2D.IDENTITY:
		return _SQUARE
	return _ISOMETRIC_RIGHT if east.y < 0 else _ISOMETRIC_DOWN
