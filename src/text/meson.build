# The page links these two as well, so that its editor reads a value as the text form does.
text_value_sources = files('scanner.c', 'values.c')
text_lib = static_library(
  'ds3d_text',
  files('assemble.c', 'builder.c', 'line_writer.c', 'pasted.c', 'print_commands.c', 'printer.c', 'window.c'),
  text_value_sources,
  dependencies: inspect_dep,
)
text_dep = declare_dependency(link_with: text_lib, dependencies: inspect_dep)
