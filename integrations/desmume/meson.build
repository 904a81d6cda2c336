# The C half of the adapter. core.mk links it, with the libraries that it names, to the C++ half and DeSmuME.
static_library(
  'ds3d_desmume',
  files('origins.c', 'recording.c', 'screen.c', 'settings.c'),
  dependencies: [io_dep, libretro_dep],
)
