# Files, progress, options and threads: what the command, the benchmarks and the libretro core share.
cli_args = ['-D_XOPEN_SOURCE=700', '-D_FILE_OFFSET_BITS=64']
io_libraries = [dependency('libpng', include_type: 'system'), dependency('libzstd'), dependency('popt')]
io_libraries += [dependency('threads'), base_dep, states_dep, trace_dep]
io_lib = static_library(
  'ds3d_io',
  files('clock.c', 'input.c', 'options.c', 'output.c', 'picture_file.c', 'png_file.c', 'pool.c', 'progress.c'),
  files('recording.c', 'texture_pack.c', 'trace_output.c', 'whole_file.c'),
  c_args: cli_args,
  dependencies: io_libraries,
)
io_dep = declare_dependency(link_with: io_lib, compile_args: cli_args, dependencies: [io_libraries, engine_dep])
