# The C tour and the C++ client, for any platform. They take gridwave from CMAKE_PREFIX_PATH if that is set, and
# otherwise from this checkout.
cmake_minimum_required(VERSION 3.20)
project(clients C)
option(WITH_CPP "Build the C++ client too" ON)
enable_testing()

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
# Windows looks for a DLL beside the program.
set(copy_dll "${CMAKE_COMMAND}" -E copy_if_different $<TARGET_FILE:gridwave::gridwave> $<TARGET_FILE_DIR:tour>)
set(sources "${PROJECT_SOURCE_DIR}/../../c")

if(CMAKE_PREFIX_PATH)
  find_package(gridwave 1.0 CONFIG REQUIRED)
else()
  add_subdirectory(../../.. gridwave)
endif()

add_executable(tour "${sources}/tour.c" "${sources}/tour_main.c")
target_link_libraries(tour PRIVATE gridwave::gridwave)
add_test(NAME tour COMMAND tour)
if(WIN32)
  add_custom_command(TARGET tour POST_BUILD COMMAND ${copy_dll} VERBATIM)
else()
  target_link_libraries(tour PRIVATE m)
endif()

if(WITH_CPP)
  enable_language(CXX)
  add_executable(client "${sources}/wrapper.cpp")
  target_link_libraries(client PRIVATE gridwave::gridwave)
  add_test(NAME client COMMAND client)
endif()
