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
