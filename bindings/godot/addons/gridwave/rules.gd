@tool
class_name GridwaveRules
extends Resource
## How one kind of unit moves. A grid takes a copy, so pass it to [method GridwaveGrid.set_rules] again after a change.

## Where diagonal steps are allowed. Hex maps have none.
@export var diagonal_mode := AStarGrid2D.DIAGONAL_MODE_ALWAYS
## Whether a diagonal step is as long as a straight one, and not the square root of 2.
@export var short_diagonals := false
## The cells that the unit covers. Its id is that of its top-left cell.
@export var agent_size := Vector2i.ONE
## Whether the region's last column is joined to its first.
@export var wrap_x := false
## Whether the region's last row is joined to its first.
@export var wrap_y := false
## What the points of a terrain weigh for this unit, in place of their weight scale. [constant @GDScript.INF] is solid.
@export var terrain_weights: Dictionary[int, float] = {}
## The thin walls, one-way doors and ledges of the points of a terrain; see [method Gridwave.thin_wall].
@export var terrain_barriers: Dictionary[int, int] = {}
## Whether a step pays the mean of its two points' weights, and not the weight of the one that it enters.
@export var mean_weights := false
## What a step pays for each unit of height that it rises; see [method GridwaveGrid.set_point_height].
@export var climb_cost := 0.0
## What a step pays for each unit of height that it falls.
@export var descent_cost := 0.0
## The most that one step may rise. 0 allows no rise at all.
@export var max_climb := INF
## The most that one step may fall.
@export var max_drop := INF


# Unlike duplicate(), this shares no dictionary.
func _copy() -> GridwaveRules:
	var copy: GridwaveRules = duplicate()
	copy.terrain_weights = terrain_weights.duplicate()
	copy.terrain_barriers = terrain_barriers.duplicate()
	return copy
