# What an installed gridwave looks like. CMakeLists.txt and the release archives both take it from here.
include(CMakePackageConfigHelpers)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../Cargo.toml" gridwave_version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "([0-9]+)\\.[0-9]+\\.[0-9]+" gridwave_version "${gridwave_version}")
set(gridwave_major ${CMAKE_MATCH_1})

# Sets the file names for a Rust target. A name is empty where the platform has no such file.
#   static_library   cargo's name and ours
#   cargo_shared     cargo's name for the shared library
#   shared_library   our name for it
#   soname           the name that it records
#   link_name        the symbolic link to it that a linker looks for
macro(_gridwave_file_names rust_target)
  set(static_library libgridwave.a)
  set(link_name "")
  if(${rust_target} MATCHES "windows")
    set(cargo_shared gridwave.dll)
    set(shared_library ${cargo_shared})
    set(soname "")
    if(${rust_target} MATCHES "msvc")
      set(static_library gridwave.lib)
    endif()
  elseif(${rust_target} MATCHES "apple")
    set(cargo_shared libgridwave.dylib)
    set(shared_library libgridwave.${gridwave_major}.dylib)
    set(soname @rpath/${shared_library})
    set(link_name ${cargo_shared})
  elseif(${rust_target} MATCHES "android")
    # An app's package takes only files that end in .so.
    set(cargo_shared libgridwave.so)
    set(shared_library ${cargo_shared})
    set(soname ${shared_library})
  else()
    set(cargo_shared libgridwave.so)
    set(shared_library ${cargo_shared}.${gridwave_major})
    set(soname ${shared_library})
    set(link_name ${cargo_shared})
  endif()
endmacro()

# Sets `result` to the linker flags that the static library needs. They differ by target, so this asks rustc about
# an empty crate in `folder`.
function(_gridwave_system_libraries result rustc rust_target folder)
  file(WRITE "${folder}/empty.rs" "")
  execute_process(
    COMMAND "${rustc}" --target ${rust_target} --crate-type staticlib --print native-static-libs --color never
            --out-dir "${folder}" "${folder}/empty.rs"
    WORKING_DIRECTORY "${CMAKE_CURRENT_FUNCTION_LIST_DIR}"
    ERROR_VARIABLE output)
  file(REMOVE_RECURSE "${folder}")
  if(NOT output MATCHES "native-static-libs: ([^\r\n]*)")
    message(FATAL_ERROR "rustc cannot build gridwave for ${rust_target}. Try: rustup target add ${rust_target}\n${output}")
  endif()
  separate_arguments(flags UNIX_COMMAND "${CMAKE_MATCH_1}")
  # The compiler adds its own C runtime and unwinder, in the form that suits the program: static or shared.
  list(FILTER flags EXCLUDE REGEX "^(/defaultlib:.*|-lgcc_s|-lc)$")
  if(rust_target MATCHES "emscripten")
    list(APPEND flags -fwasm-exceptions)
  endif()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# Writes the files for find_package and pkg-config under `folder`, which stands for the install's lib folder.
# Each finds the others from its own place, so the tree can be moved. The caller sets the file names above,
# `system_libraries`, `lib_to_include`, `lib_to_shared`, and `kinds`: STATIC, SHARED or both.
function(_gridwave_write_package_files folder)
  list(JOIN system_libraries " " system_flags)
  if("SHARED" IN_LIST kinds)
    set(system_flags "\nLibs.private: ${system_flags}")
  else()
    set(system_flags " ${system_flags}")
  endif()
  set(config "${folder}/cmake/gridwave/gridwave-config")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/gridwave.pc.in" "${folder}/pkgconfig/gridwave.pc" @ONLY)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/gridwave-config.cmake.in" "${config}.cmake" @ONLY)
  write_basic_package_version_file("${config}-version.cmake" VERSION ${gridwave_version} COMPATIBILITY SameMajorVersion)
endfunction()
