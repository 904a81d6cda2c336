cli_dep = declare_dependency(dependencies: [io_dep, frontend_dep, dependency('jansson'), print_dep, replay_dep, texture_files_dep])

cli_sources = files(
  'assemble.c',
  'backends.c',
  'cheat.c',
  'check.c',
  'cut.c',
  'demo.c',
  'engine_options.c',
  'find.c',
  'frame_choice.c',
  'gltf.c',
  'inspect.c',
  'lint.c',
  'main.c',
  'patch.c',
  'subcommands.c',
  'record.c',
  'render.c',
  'restamp.c',
  'text.c',
  'view.c',
)
cli_sources += viewer_sources
cli_sources += files('texture.c', 'texture_encode.c', 'texture_export.c', 'texture_export_palette.c', 'texture_list.c')
cli_sources += files('texture_coverage.c', 'texture_edit.c', 'texture_import.c', 'texture_json.c')
cli_sources += files('texture_options.c', 'texture_replace.c', 'texture_replace_palette.c')
