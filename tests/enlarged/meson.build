# Debian's python3-numpy serves only Debian's own Python, which need not be the first on the path.
numpy_python = python
system_python = find_program('/usr/bin/python3', required: false)
if system_python.found() and run_command(python, '-c', 'import numpy', check: false).returncode() != 0
  numpy_python = system_python
endif

foreach kind : ['cracks', 'dots', 'judder', 'lines', 'mirror', 'outline', 'reload', 'shrunk', 'split', 'wire']
  test(
    'enlarged ' + kind,
    numpy_python,
    args: ['-B', '-m', 'unittest', 'test_' + kind],
    workdir: meson.current_source_dir(),
    env: {'DS3D': ds3d_exe.full_path(), 'PYTHONPATH': meson.project_source_root() / 'scripts'},
    depends: ds3d_exe,
    suite: 'enlarged',
    timeout: 300,
  )
endforeach

silhouettes = executable('silhouettes', 'silhouettes.c', dependencies: io_dep)

# The most holes, vanished pixels and strays that a frame of 49,152 may have. The holes that are left are real gaps
# between objects, and silhouettes under anti-aliasing. Only random and twisted polygons lose any pixel.
scene_limits = ['50', '0', '0']
stress_limits = ['300', '160', '0']
foreach group, traces : fixtures
  test(
    'enlarged silhouettes of ' + group,
    silhouettes,
    args: [group in ['features', 'hardware'] ? stress_limits : scene_limits, traces],
    suite: 'enlarged',
    timeout: 300,
  )
endforeach
