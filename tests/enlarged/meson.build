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
silhouette_limits = ['0', '0', '0'] # holes, vanished and strays
foreach group, traces : fixtures
  test(
    'enlarged silhouettes of ' + group,
    silhouettes,
    args: [silhouette_limits, traces],
    suite: 'enlarged',
    timeout: 300,
  )
endforeach
