inspect_sources = files(
  'commands.c',
  'describe.c',
  'inspector.c',
  'leftovers.c',
  'list.c',
  'locator.c',
  'namer.c',
  'pixel.c',
  'polygon.c',
  'skimmer.c',
  'stopwatch.c',
)
inspect_lib = static_library('ds3d_inspect', inspect_sources, dependencies: trace_dep)

# Like trace_dep, it needs only libc and brings no engine.
inspect_dep = declare_dependency(link_with: inspect_lib, dependencies: trace_dep)
