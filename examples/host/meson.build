host_exe = executable(
  'host',
  files('banks.c', 'console.c', 'game.c', 'gpu3d.c', 'main.c', 'render_thread.c', 'rewind.c'),
  dependencies: cli_dep,
)
