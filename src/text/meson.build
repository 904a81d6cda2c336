text_lib = static_library(
  'ds3d_text',
  files('assemble.c', 'builder.c', 'pasted.c', 'print_commands.c', 'printer.c', 'scanner.c', 'values.c', 'window.c'),
  dependencies: inspect_dep,
)
text_dep = declare_dependency(link_with: text_lib, dependencies: inspect_dep)
