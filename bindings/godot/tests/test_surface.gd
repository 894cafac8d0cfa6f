extends "suite.gd"
## Holds the addon to the public names of each release, which are listed in released/.

const _RELEASED := "res://tests/released"


func test_released_names_are_kept() -> void:
	var present: Array[String] = []
	for entry in ProjectSettings.get_global_class_list():
		var script: GDScript = load(entry.path)
		present.append("%s extends %s" % [entry.class, entry.base])
		for member in _constants(script) + _properties(script) + _methods(script):
			if member.begins_with("_init(") or not member.begins_with("_"):
				present.append("%s.%s" % [entry.class, member])
	present.sort()
	if OS.has_environment("GRIDWAVE_FREEZE"):
		FileAccess.open(OS.get_environment("GRIDWAVE_FREEZE"), FileAccess.WRITE).store_line("\n".join(present))
	for file in DirAccess.get_files_at(_RELEASED):
		if file.get_extension() != "txt":
			continue
		for line in FileAccess.get_file_as_string(_RELEASED.path_join(file)).split("\n", false):
			check(line in present or _with_untyped_lists(line) in present, line)


## An untyped array serves every caller that a typed one did.
func _with_untyped_lists(line: String) -> String:
	return RegEx.create_from_string(r"Array\[\w+\](?=.* -> )").sub(line, "Array[]", true)


func _constants(script: GDScript) -> Array[String]:
	var lines: Array[String] = []
	var constants := script.get_script_constant_map()
	for key: String in constants:
		if constants[key] is Dictionary:
			for member: String in constants[key]:
				lines.append("%s.%s = %s" % [key, member, constants[key][member]])
		else:
			lines.append("%s = %s" % [key, constants[key]])
	return lines


func _properties(script: GDScript) -> Array[String]:
	var lines: Array[String] = []
	for property in script.get_script_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			lines.append("%s: %s" % [property.name, _type_of(property)])
	return lines


## A line for each way to call a method, so that optional arguments can be added.
func _methods(script: GDScript) -> Array[String]:
	var lines: Array[String] = []
	for method in script.get_script_method_list():
		if method.name.begins_with("@"):
			continue
		var types: Array = method.args.map(_type_of)
		for count in range(types.size() - method.default_args.size(), types.size() + 1):
			lines.append("%s(%s) -> %s" % [method.name, ", ".join(types.slice(0, count)), _type_of(method.return)])
	return lines


func _type_of(property: Dictionary) -> String:
	if property.type == TYPE_ARRAY:
		return "Array[%s]" % property.hint_string
	return type_string(property.type) if property.class_name.is_empty() else property.class_name
