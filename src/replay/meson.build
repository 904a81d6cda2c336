replay_libraries = [io_dep, inspect_dep, scenes_dep]
replay_lib = static_library(
  'ds3d_replay',
  files('cut.c', 'difference.c', 'inspection.c', 'replay.c', 'restamp.c', 'scene.c'),
  dependencies: replay_libraries,
)
replay_dep = declare_dependency(link_with: replay_lib, dependencies: replay_libraries)
