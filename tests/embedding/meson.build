wayward_host = files('ds3d_record.c', 'wayward_host.c')
helpers = {'frames': 'rig.c', 'geometry': [], 'readout': 'rig.c', 'record': wayward_host, 'threads': [], 'vram': 'rig.c'}
foreach name, sources : helpers
  libraries = [support_dep, engine_dep, cmocka_dep, dependency('threads')]
  program = executable('test_' + name, 'test_@0@.c'.format(name), sources, dependencies: libraries)
  test('embedding ' + name, program, suite: 'embedding', timeout: 300)
endforeach

test(
  'embedding example host',
  python,
  args: ['-B', files('test_host.py')],
  env: {'DS3D': ds3d_exe.full_path(), 'HOST': host_exe.full_path()},
  depends: [ds3d_exe, host_exe],
  suite: 'embedding',
  timeout: 300,
)

recorder_exe = executable('recorder', 'recorder.c', wayward_host, dependencies: [support_dep, engine_dep])
