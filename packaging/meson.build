# What `meson install` gives besides the command and the headers. There is no library, so all of it goes under share/.
import('pkgconfig').generate(
  name: 'ds3d',
  description: 'The Nintendo DS 3D engine in one C header',
  install_dir: get_option('datadir') / 'pkgconfig',
)

cmake_dir = get_option('datadir') / 'cmake/ds3d'
cmake_values = {
  'VERSION': meson.project_version(),
  'CMAKE_DIR': get_option('prefix') / cmake_dir,
  'INCLUDE_DIR': get_option('prefix') / get_option('includedir'),
}
foreach name : ['ds3dConfig.cmake', 'ds3dConfigVersion.cmake']
  configure_file(input: name + '.in', output: name, configuration: cmake_values, install_dir: cmake_dir)
endforeach

# The page is made from the command's own help, so the command has to run.
if meson.can_run_host_binaries()
  custom_target(
    output: 'ds3d.1',
    command: [python, files('manual.py'), ds3d_exe],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
