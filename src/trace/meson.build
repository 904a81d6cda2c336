trace_sources = files('check.c', 'cpu.c', 'crc32.c', 'expect.c', 'format.c', 'guest.c', 'player.c', 'reader.c')
trace_sources += files('seeker.c', 'source.c', 'tape.c', 'writer.c')

# -O3 vectorises the loops that compare frames.
trace_lib = static_library(
  'ds3d_trace',
  trace_sources,
  dependencies: gx_dep,
  override_options: ['optimization=3'],
)

# It brings no engine: add engine_dep, or define DS3D_IMPLEMENTATION in a source file.
trace_dep = declare_dependency(link_with: trace_lib, dependencies: gx_dep)
