print_libraries = [base_dep, hacking_dep, inspect_dep, dependency('jansson')]
print_lib = static_library(
  'ds3d_print',
  files('findings.c', 'found.c', 'frame_text.c', 'json.c', 'load_chart.c'),
  dependencies: print_libraries,
)
print_dep = declare_dependency(link_with: print_lib, dependencies: print_libraries)
