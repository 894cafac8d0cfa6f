# cmake -DRUST_TARGET=TRIPLE -DNATIVE=FOLDER -DPREFIX=FOLDER -P archive.cmake
#
# Lays out one release archive in PREFIX, as an install of both libraries in NATIVE would be.
cmake_minimum_required(VERSION 3.20)
include("${CMAKE_CURRENT_LIST_DIR}/layout.cmake")

set(root "${CMAKE_CURRENT_LIST_DIR}/../..")
set(kinds STATIC SHARED)
set(lib_to_include ../include)
set(lib_to_shared .)
if(RUST_TARGET MATCHES "windows")
  set(lib_to_shared ../bin)
endif()
# With this, find_package passes over an archive when the program is 32-bit.
set(CMAKE_SIZEOF_VOID_P 8)

_gridwave_file_names(${RUST_TARGET})
_gridwave_system_libraries(system_libraries rustc ${RUST_TARGET} "${PREFIX}/probe")
_gridwave_write_package_files("${PREFIX}/lib")
configure_file("${NATIVE}/${static_library}" "${PREFIX}/lib" COPYONLY)
configure_file("${NATIVE}/${cargo_shared}" "${PREFIX}/lib/${lib_to_shared}/${shared_library}" COPYONLY)
if(link_name)
  file(CREATE_LINK ${shared_library} "${PREFIX}/lib/${link_name}" SYMBOLIC)
endif()
file(COPY "${root}/include" DESTINATION "${PREFIX}")
file(COPY "${root}/LICENSE-APACHE" "${root}/LICENSE-MIT" DESTINATION "${PREFIX}/share/licenses/gridwave")
