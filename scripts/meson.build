# The files that users copy. Making them takes no time, so they are made afresh instead of tracking what they include.
python = find_program('python3')
single_header = custom_target(
  output: 'ds3d.h',
  command: [python, files('single_header.py'), '@OUTPUT@'],
  build_always_stale: true,
  install: true,
  install_dir: get_option('includedir'),
)
compose_header = custom_target(
  output: 'ds3d_compose.h',
  command: [python, files('single_header.py'), '--compose', '@OUTPUT@'],
  build_always_stale: true,
  install: true,
  install_dir: get_option('includedir'),
)
