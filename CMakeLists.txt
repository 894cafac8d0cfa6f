# Builds the library with cargo and offers it as gridwave::gridwave. docs/c.md lists the settings.
cmake_minimum_required(VERSION 3.20...3.25)

file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(gridwave VERSION ${version} DESCRIPTION "Exact shortest paths on 2D grids" LANGUAGES C)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Not cached, so that a parent project's plain variables and the command line both work.
if(NOT DEFINED GRIDWAVE_SHARED)
  set(GRIDWAVE_SHARED ${BUILD_SHARED_LIBS})
endif()
if(NOT GRIDWAVE_CARGO_TARGET_DIR)
  set(GRIDWAVE_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo")
endif()
get_filename_component(cargo_dir "${GRIDWAVE_CARGO_TARGET_DIR}" ABSOLUTE BASE_DIR "${CMAKE_BINARY_DIR}")

# ---- The Rust toolchain

# An IDE often starts without the PATH that rustup sets.
find_program(GRIDWAVE_CARGO cargo PATHS ENV CARGO_HOME "$ENV{HOME}/.cargo" "$ENV{USERPROFILE}/.cargo"
             PATH_SUFFIXES bin NO_CMAKE_FIND_ROOT_PATH)
if(NOT GRIDWAVE_CARGO)
  message(FATAL_ERROR "gridwave needs cargo: install Rust from https://rustup.rs, or set GRIDWAVE_CARGO to its path")
endif()
get_filename_component(rust_bin "${GRIDWAVE_CARGO}" DIRECTORY)
find_program(GRIDWAVE_RUSTC rustc HINTS "${rust_bin}" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
mark_as_advanced(GRIDWAVE_CARGO GRIDWAVE_RUSTC)

set(target_flags "")
set(rustc_flags "")
set(cargo_output "${cargo_dir}/release")
if(GRIDWAVE_RUST_TARGET)
  set(target_flags --target ${GRIDWAVE_RUST_TARGET})
  set(cargo_output "${cargo_dir}/${GRIDWAVE_RUST_TARGET}/release")
elseif(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "To cross-compile gridwave, set GRIDWAVE_RUST_TARGET, for example to aarch64-unknown-linux-gnu")
endif()

# The system libraries that Rust's standard library needs differ by target, so ask rustc about an empty crate.
file(WRITE "${PROJECT_BINARY_DIR}/probe/empty.rs" "")
execute_process(
  COMMAND "${GRIDWAVE_RUSTC}" ${target_flags} --crate-type staticlib --print native-static-libs --color never
          --out-dir "${PROJECT_BINARY_DIR}/probe" "${PROJECT_BINARY_DIR}/probe/empty.rs"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  ERROR_VARIABLE probe_output)
file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/probe")
if(NOT probe_output MATCHES "native-static-libs: ([^\r\n]*)")
  message(FATAL_ERROR "rustc cannot build gridwave for this target:\n${probe_output}")
endif()
# With MSVC, the choice of C runtime belongs to the program.
string(REGEX REPLACE " */defaultlib:[^ ]+" "" system_flags "${CMAKE_MATCH_1}")
separate_arguments(system_libraries UNIX_COMMAND "${system_flags}")

# ---- File names: cargo's, ours, and the one that a linker looks for

set(link_name "")
set(import_library "")
if(GRIDWAVE_SHARED)
  set(kind SHARED)
  set(crate_type cdylib)
  set(cargo_name libgridwave${CMAKE_SHARED_LIBRARY_SUFFIX})
  set(install_dir "${CMAKE_INSTALL_LIBDIR}")
  if(WIN32)
    set(cargo_name gridwave.dll)
    set(library ${cargo_name})
    set(import_library ${CMAKE_IMPORT_LIBRARY_PREFIX}gridwave.dll${CMAKE_STATIC_LIBRARY_SUFFIX})
    set(install_dir "${CMAKE_INSTALL_BINDIR}")
    set(soname "")
  elseif(APPLE)
    set(library libgridwave.${PROJECT_VERSION_MAJOR}.dylib)
    set(link_name ${cargo_name})
    set(soname @rpath/${library})
    list(APPEND rustc_flags -Clink-arg=-Wl,-install_name,${soname})
  else()
    set(library ${cargo_name}.${PROJECT_VERSION_MAJOR})
    set(link_name ${cargo_name})
    set(soname ${library})
    list(APPEND rustc_flags -Clink-arg=-Wl,-soname,${soname})
  endif()
  if(CMAKE_CROSSCOMPILING AND NOT MSVC)
    list(APPEND rustc_flags "-Clinker=${CMAKE_C_COMPILER}")
    if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
      list(APPEND rustc_flags "-Clink-arg=${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET}")
    endif()
    if(CMAKE_SYSROOT)
      list(APPEND rustc_flags "-Clink-arg=--sysroot=${CMAKE_SYSROOT}")
    endif()
  endif()
  set(system_libraries "")
  set(pkg_config_libs "\nLibs.private: ${system_flags}")
else()
  set(kind STATIC)
  set(crate_type staticlib)
  set(cargo_name ${CMAKE_STATIC_LIBRARY_PREFIX}gridwave${CMAKE_STATIC_LIBRARY_SUFFIX})
  set(library ${cargo_name})
  set(install_dir "${CMAKE_INSTALL_LIBDIR}")
  set(soname "")
  set(pkg_config_libs " ${system_flags}")
endif()

# ---- The target

set(built "${PROJECT_BINARY_DIR}/lib")
set(outputs ${library} ${import_library})
list(TRANSFORM outputs PREPEND "${built}/")
file(MAKE_DIRECTORY "${built}")

# This runs on every build, as only cargo knows what is stale. It is always optimised, whatever the build type.
# Make names its job server in MAKEFLAGS without handing it over, which cargo would warn of.
add_custom_target(gridwave_cargo ALL
  COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS "RUSTC=${GRIDWAVE_RUSTC}"
          "${GRIDWAVE_CARGO}" rustc --lib --release --locked --crate-type ${crate_type} ${target_flags}
          --target-dir "${cargo_dir}" -- ${rustc_flags}
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${cargo_output}/${cargo_name}" "${built}/${library}"
  BYPRODUCTS ${outputs}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

add_library(gridwave::gridwave ${kind} IMPORTED GLOBAL)
add_dependencies(gridwave::gridwave gridwave_cargo)
set_target_properties(gridwave::gridwave PROPERTIES
  IMPORTED_LOCATION "${built}/${library}"
  IMPORTED_SONAME "${soname}"
  INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include"
  INTERFACE_LINK_LIBRARIES "${system_libraries}")
if(import_library)
  add_custom_command(TARGET gridwave_cargo POST_BUILD VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${cargo_output}/${import_library}" "${built}")
  set_target_properties(gridwave::gridwave PROPERTIES IMPORTED_IMPLIB "${built}/${import_library}")
endif()

# ---- Installing. Each file finds the others from its own place, so the tree can be moved.

file(RELATIVE_PATH lib_to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(lib_to_library "${library}")
if(import_library)
  file(RELATIVE_PATH lib_to_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_BINDIR}/${library}")
endif()

file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/install/gridwave-config.cmake" @ONLY CONTENT [[
if(NOT TARGET gridwave::gridwave)
  get_filename_component(_gridwave_lib "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  get_filename_component(_gridwave_lib "${_gridwave_lib}/../.." ABSOLUTE)
  get_filename_component(_gridwave_include "${_gridwave_lib}/@lib_to_include@" ABSOLUTE)
  add_library(gridwave::gridwave @kind@ IMPORTED)
  set_target_properties(gridwave::gridwave PROPERTIES
    IMPORTED_LOCATION "${_gridwave_lib}/@lib_to_library@"
    IMPORTED_SONAME "@soname@"
    INTERFACE_INCLUDE_DIRECTORIES "${_gridwave_include}"
    INTERFACE_LINK_LIBRARIES "@system_libraries@")
  if(NOT "@import_library@" STREQUAL "")
    set_target_properties(gridwave::gridwave PROPERTIES IMPORTED_IMPLIB "${_gridwave_lib}/@import_library@")
  endif()
  unset(_gridwave_lib)
  unset(_gridwave_include)
endif()
]])
write_basic_package_version_file("${PROJECT_BINARY_DIR}/install/gridwave-config-version.cmake"
                                 VERSION ${PROJECT_VERSION} COMPATIBILITY SameMajorVersion)

file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/install/gridwave.pc" @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${libdir}/@lib_to_include@

Name: gridwave
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${includedir}
Libs: -L${libdir} -lgridwave@pkg_config_libs@
]])

if(GRIDWAVE_SHARED)
  install(PROGRAMS "${built}/${library}" DESTINATION "${install_dir}")
else()
  install(FILES "${built}/${library}" DESTINATION "${install_dir}")
endif()
if(link_name)
  file(CREATE_LINK ${library} "${built}/${link_name}" SYMBOLIC)
endif()
if(link_name OR import_library)
  install(FILES "${built}/${link_name}${import_library}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
endif()
install(FILES include/gridwave.h include/gridwave.hpp DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES LICENSE-APACHE LICENSE-MIT DESTINATION "${CMAKE_INSTALL_DATADIR}/licenses/gridwave")
install(FILES "${PROJECT_BINARY_DIR}/install/gridwave.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${PROJECT_BINARY_DIR}/install/gridwave-config.cmake"
              "${PROJECT_BINARY_DIR}/install/gridwave-config-version.cmake"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/gridwave")
