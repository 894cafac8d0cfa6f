@tool
extends Object
## Reads the points of a grid from the tiles of a TileMapLayer.

const Errors := preload("errors.gd")
const World := preload("world.gd")


## Checks that there are tiles, and that each custom data layer that is named exists and has a fitting type.
static func check(layer: TileMapLayer, weight_data: String, solid_data: String, terrain_data: String) -> Error:
	if not layer or not layer.tile_set or not layer.get_used_rect().has_area():
		return Errors.refuse("the TileMapLayer is null, has no TileSet or has no tiles")
	var tiles := layer.tile_set
	for wanted: Array in [[weight_data, TYPE_FLOAT], [solid_data, TYPE_BOOL], [terrain_data, TYPE_INT]]:
		if wanted[0] == "":
			continue
		var number := tiles.get_custom_data_layer_by_name(wanted[0])
		if number < 0:
			return Errors.refuse('the TileSet has no custom data layer named "%s"' % wanted[0])
		if tiles.get_custom_data_layer_type(number) not in [wanted[1], TYPE_INT]:
			return Errors.refuse('the custom data layer "%s" must be of type %s' % [wanted[0], type_string(wanted[1])])
	return OK


## Opens the points that have a tile, in a world that is all solid.
static func read(
	layer: TileMapLayer, world: World, weight_data: String, solid_data: String, terrain_data: String
) -> Error:
	for id in layer.get_used_cells():
		var area := Rect2i(world.layout.point_of(id), Vector2i.ONE)
		var tile := layer.get_cell_tile_data(id)  # null for a scene tile, which is plain floor
		var weight: float = tile.get_custom_data(weight_data) if tile and weight_data else 1.0
		var solid: bool = tile.get_custom_data(solid_data) if tile and solid_data else false
		var terrain: int = tile.get_custom_data(terrain_data) if tile and terrain_data else 0
		if weight <= 0 or weight == INF:
			solid = true
		elif weight != 1 and world.fill_weight([area], weight) != OK:
			return ERR_INVALID_DATA
		if terrain != 0 and world.fill_terrain([area], terrain) != OK:
			return ERR_INVALID_DATA
		world.cells.set_solid(area.position, solid)
	return OK
