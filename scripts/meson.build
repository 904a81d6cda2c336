# The file that users copy. Making it takes no time, so it is made afresh instead of tracking what it includes.
python = find_program('python3')
single_header = custom_target(
  output: 'ds3d.h',
  command: [python, files('single_header.py'), '@OUTPUT@'],
  build_always_stale: true,
  install: true,
  install_dir: get_option('includedir'),
)
