foreach name : ['cpu', 'expect', 'reader']
  program = executable('test_' + name, 'test_@0@.c'.format(name), dependencies: [support_dep, engine_dep, cmocka_dep])
  test('trace ' + name, program, suite: 'trace')
endforeach

executable('runner', 'runner.c', dependencies: [trace_dep, engine_dep])

replay = find_program('replay-fixtures')
foreach group, traces : fixtures
  foreach backend : ['scalar', 'simde', 'sse4.1', 'avx2', 'avx512']
    test(f'@group@ traces on @backend@', replay, args: [ds3d_exe, backend, traces], suite: 'trace', timeout: 300)
  endforeach
  options = ['check', '--threads', '3', '--report-dirty']
  test(f'@group@ traces on three threads', ds3d_exe, args: [options, traces], suite: 'trace', timeout: 300)
endforeach
