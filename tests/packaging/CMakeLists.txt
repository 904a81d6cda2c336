# The same project for CMake. It fetches ds3d from DS3D_SOURCE, or else finds an installed one.
cmake_minimum_required(VERSION 3.24)
project(consumer LANGUAGES C)

if(DS3D_SOURCE)
  include(FetchContent)
  FetchContent_Declare(ds3d ${DS3D_SOURCE})
  FetchContent_MakeAvailable(ds3d)
else()
  find_package(ds3d 999 QUIET)
  if(ds3d_FOUND)
    message(FATAL_ERROR "ds3d claims a version that it does not have")
  endif()
  find_package(ds3d 0.1 REQUIRED)
endif()

add_executable(triangle triangle.c companions.c)
target_link_libraries(triangle PRIVATE ds3d::ds3d)

if(TARGET ds3d::shared)
  add_executable(version version.c)
  target_link_libraries(version PRIVATE ds3d::shared)
endif()
