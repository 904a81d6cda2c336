# What the subcommands share. The benchmarks use it too.
cli_args = ['-D_XOPEN_SOURCE=700', '-D_FILE_OFFSET_BITS=64']
cli_libraries = [dependency('libpng', include_type: 'system'), dependency('libzstd'), dependency('popt'), dependency('threads'), trace_dep]
cli_lib = static_library(
  'ds3d_cli',
  files('clock.c', 'input.c', 'options.c', 'output.c', 'png_file.c', 'pool.c', 'progress.c', 'replay.c', 'report.c'),
  files('recording.c'),
  c_args: cli_args,
  dependencies: cli_libraries,
)
cli_libraries += [dependency('jansson'), inspect_dep]
cli_libraries += [texture_dep]
cli_dep = declare_dependency(link_with: cli_lib, compile_args: cli_args, dependencies: [cli_libraries, engine_dep])

cli_sources = files(
  'assemble.c',
  'backends.c',
  'check.c',
  'cut.c',
  'demo.c',
  'gltf.c',
  'inspect.c',
  'inspect_json.c',
  'inspect_text.c',
  'main.c',
  'render.c',
  'text.c',
  'trace_output.c',
  'view.c',
)
cli_sources += viewer_page
cli_sources += files('texture.c', 'texture_encode.c', 'texture_export.c', 'texture_list.c', 'texture_options.c')
cli_sources += files('texture_pack.c', 'texture_png.c', 'texture_replace.c', 'texture_source.c')
