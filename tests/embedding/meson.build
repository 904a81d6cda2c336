wayward_host = files('wayward_host.c')
helpers = {
  'bus': 'tape.c',
  'frames': 'rig.c',
  'geometry': [],
  'readout': 'rig.c',
  'record': [wayward_host, 'tape.c'],
  'threads': [],
  'vram': 'rig.c',
}
foreach name, sources : helpers
  libraries = [support_dep, engine_dep, cmocka_dep, dependency('threads')]
  program = executable('test_' + name, 'test_@0@.c'.format(name), sources, dependencies: libraries)
  test('embedding ' + name, program, suite: 'embedding', timeout: 300)
endforeach

recorder_exe = executable('recorder', 'recorder.c', wayward_host, dependencies: [support_dep, engine_dep])
