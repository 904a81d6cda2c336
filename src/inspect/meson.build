inspect_sources = files(
  'describe.c',
  'fast_forward.c',
  'inspector.c',
  'list.c',
  'load.c',
  'locator.c',
  'namer.c',
  'origins.c',
  'pixel.c',
  'polygon.c',
  'stopwatch.c',
)
lint_sources = files('lint/assembly.c', 'lint/findings.c', 'lint/linter.c', 'lint/memory.c', 'lint/stacks.c')
lint_sources += files('lint/wording.c')
inspect_lib = static_library('ds3d_inspect', inspect_sources, lint_sources, dependencies: [gx_dep, trace_dep])

# Like trace_dep, it needs only libc and brings no engine.
inspect_dep = declare_dependency(link_with: inspect_lib, dependencies: [gx_dep, trace_dep])
