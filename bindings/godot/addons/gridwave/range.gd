@tool
class_name GridwaveRange
extends RefCounted
## The points that a unit can reach.

## [constant Gridwave.FOUND], [constant Gridwave.START_SOLID] or [constant Gridwave.REFUSED].
var status := Gridwave.Status.REFUSED
## The points, cheapest first.
var ids: Array[Vector2i] = []
## The cost of a cheapest path to each.
var costs := PackedFloat64Array()
