# Debian's retroarch-dev has libretro.h, which is under the MIT licence, in a folder of its own.
libretro_dep = declare_dependency(compile_args: ['-idirafter', '/usr/include/libretro-common'])
cc.has_header('libretro.h', dependencies: libretro_dep, required: true)

# The front end of `ds3d record`. It finds a core where `meson install` and Debian would put one.
core_folders = [
  '-DINSTALLED_CORES="@0@"'.format(get_option('prefix') / get_option('libdir') / 'libretro'),
  '-DSYSTEM_CORES="@0@"'.format('/usr' / get_option('libdir') / 'libretro'),
]
frontend_libraries = [io_dep, libretro_dep, dependency('zlib'), dependency('dl')]
frontend_lib = static_library(
  'ds3d_frontend',
  files('cheat_file.c', 'core_options.c', 'find_core.c', 'frontend.c', 'game_files.c', 'script.c', 'session.c'),
  c_args: core_folders,
  dependencies: frontend_libraries,
)
frontend_dep = declare_dependency(link_with: frontend_lib, dependencies: frontend_libraries)
