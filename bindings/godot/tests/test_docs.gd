extends "suite.gd"
## The snippets of docs/godot.md, as it is and as each release had it, and the demo.


func test_the_snippets() -> void:
	_run_snippets("docs/godot.md")


func test_the_snippets_of_each_release() -> void:
	for file in DirAccess.get_files_at("res://tests/released"):
		if file.get_extension() == "md":
			_run_snippets("bindings/godot/tests/released".path_join(file))


func test_the_version() -> void:
	check('version = "%s"' % Gridwave.get_version() in project_file("Cargo.toml"))


func test_the_demo() -> void:
	var demo: Node2D = load("res://addons/gridwave/demo/demo.tscn").instantiate()
	tree.root.add_child(demo)
	var before: PackedVector2Array = demo.line.points
	check(before.size() > 20)
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_RIGHT
	click.pressed = true
	click.position = demo.get_global_transform_with_canvas() * before[10]
	demo._unhandled_input(click)
	check(demo.line.points.size() > 1 and before[10] not in demo.line.points)
	demo.free()


## Runs a page's snippets as one function. A comment after a print is what it must print.
func _run_snippets(page: String) -> void:
	var checks_before := checks
	var source := 'extends RefCounted\n@warning_ignore("unused_parameter")\n'
	source += "func run(suite: Object, layer: TileMapLayer, walls: TileMapLayer) -> void:\n"
	var printing := RegEx.create_from_string(r"print\((.*)\)  # (.*)")
	for block in RegEx.create_from_string(r"(?s)```gdscript\n(.*?)```").search_all(project_file(page)):
		source += printing.sub(block.get_string(1), 'suite.same(str($1), "$2")', true).indent("\t")
	var script := GDScript.new()
	script.source_code = source
	same(script.reload(), OK)
	var layer := empty_layer([1.0, 2.5])
	layer.tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	for x in range(-2, 3):
		layer.set_cell(Vector2i(x, 0), 0, Vector2i(x & 1, 0))
	var walls := empty_layer([1.0])
	walls.tile_set = layer.tile_set
	script.new().run(self, layer, walls)
	same(checks - checks_before, 1 + source.count("suite.same("))
