scenes_lib = static_library(
  'ds3d_scenes',
  files('bone.c', 'cube.c', 'cube_textures.c', 'dialogue.c', 'points.c', 'scenes.c', 'shapes.c', 'toon.c'),
  dependencies: gx_dep,
)
scenes_dep = declare_dependency(link_with: scenes_lib, dependencies: gx_dep)
