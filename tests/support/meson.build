# Command lists and random scenes, for the tests, the benchmarks and the fuzzers. They need only libc.
tests_include = include_directories('..')
support_lib = static_library(
  'ds3d_support',
  files('choices.c', 'command_list.c'),
  files('../random/builder.c', '../random/rivals.c', '../random/scene.c', '../random/shapes.c'),
  files('../random/bus_trial.c', '../random/compare.c', '../random/pack.c', '../random/surroundings.c'),
  c_args: hot_loop_args,
  include_directories: tests_include,
  dependencies: trace_dep,
)
support_dep = declare_dependency(link_with: support_lib, include_directories: tests_include, dependencies: trace_dep)

# The compositor's host and its trial, likewise.
compose_lib = static_library(
  'ds3d_compose_support',
  files('../compose/host.c', '../compose/trial.c'),
  c_args: hot_loop_args,
  dependencies: support_dep,
)
compose_dep = declare_dependency(link_with: compose_lib, dependencies: [support_dep, engine_dep])
