# What `meson install` gives besides the command, the headers and the library.
pkgconfig = import('pkgconfig')
pkgconfig.generate(
  name: 'ds3d',
  description: 'The Nintendo DS 3D engine in one C header',
  install_dir: get_option('datadir') / 'pkgconfig',
)
if get_option('shared_library')
  pkgconfig.generate(libds3d, name: 'libds3d', description: 'The Nintendo DS 3D engine as a shared library')
endif

# Files that name the library depend on the architecture, so they do not belong under share/.
cmake_dir = get_option(get_option('shared_library') ? 'libdir' : 'datadir') / 'cmake/ds3d'
cmake_values = {
  'VERSION': meson.project_version(),
  'CMAKE_DIR': get_option('prefix') / cmake_dir,
  'INCLUDE_DIR': get_option('prefix') / get_option('includedir'),
  'HAS_LIBRARY': get_option('shared_library').to_int(),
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
