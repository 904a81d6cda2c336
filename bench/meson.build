bench_exe = executable(
  'ds3d-bench',
  files('frames.c', 'harness.cc', 'least.c', 'main.c', 'recording.c'),
  dependencies: [cli_dep, benchmark_dep],
)

benchmark('all', bench_exe, args: [fixtures['bench']], timeout: 0, verbose: true)
