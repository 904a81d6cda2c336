bench_sources = files(
  'composing.c',
  'conversion.c',
  'feed.c',
  'frames.c',
  'geometry.c',
  'load.c', 'main.c',
  'packs.c',
  'recording.c',
  'rendering.c',
  'state.c',
)

osmesa_dep = dependency('osmesa', required: get_option('llvmpipe'))
if osmesa_dep.found()
  bench_sources += files('llvmpipe.c', 'llvmpipe_scene.c')
  osmesa_dep = declare_dependency(compile_args: '-DHAVE_OSMESA', dependencies: osmesa_dep)
endif

harness_lib = static_library('harness', 'harness.cc', 'least.c', dependencies: [io_dep, benchmark_dep])
harness_dep = declare_dependency(link_with: harness_lib, dependencies: [io_dep, benchmark_dep])

executable('ds3d-bench-emulator', 'emulator.c', dependencies: [frontend_dep, harness_dep])
bench_exe = executable('ds3d-bench', bench_sources, dependencies: [support_dep, harness_dep, osmesa_dep])
benchmark('all', bench_exe, args: ['--benchmark_min_time=0.1', fixtures['bench']], timeout: 0, verbose: true)
