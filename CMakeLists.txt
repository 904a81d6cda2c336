# For FetchContent and add_subdirectory: the target ds3d::ds3d, which is the headers alone.
# The command, the tests and the installation, with its files for find_package, come from meson.
cmake_minimum_required(VERSION 3.14...3.25)
project(ds3d LANGUAGES NONE)

add_library(ds3d INTERFACE)
add_library(ds3d::ds3d ALIAS ds3d)
target_include_directories(ds3d INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
