# For FetchContent and add_subdirectory: the target ds3d::ds3d, which is the headers alone, and on request ds3d::shared.
# The command, the tests and the installation, with its files for find_package, come from meson.
cmake_minimum_required(VERSION 3.14...3.25)
project(ds3d VERSION 0.1.0 LANGUAGES NONE)

add_library(ds3d INTERFACE)
add_library(ds3d::ds3d ALIAS ds3d)
target_include_directories(ds3d INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")

option(DS3D_SHARED_LIBRARY "Build libds3d, as the target ds3d::shared" OFF)
if(DS3D_SHARED_LIBRARY)
  enable_language(C)
  add_library(ds3d_shared SHARED src/engine/ds3d.c)
  add_library(ds3d::shared ALIAS ds3d_shared)
  target_link_libraries(ds3d_shared PUBLIC ds3d)
  set_target_properties(ds3d_shared PROPERTIES
    OUTPUT_NAME ds3d
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    DEFINE_SYMBOL DS3D_BUILD_SHARED
    C_VISIBILITY_PRESET hidden)
endif()
