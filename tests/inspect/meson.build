libraries = [support_dep, inspect_dep, engine_dep, cmocka_dep, cc.find_library('m', required: false)]
program = executable('test_any_trace', 'test_any_trace.c', page_core_sources, dependencies: libraries)
each_trace = find_program('../geometry/each-trace')
foreach group, traces : fixtures
  test(f'inspect @group@ traces', each_trace, args: [program, traces], suite: 'inspect', timeout: 300)
endforeach
test(
  'inspect recordings of a wayward host',
  find_program('sh'),
  args: ['-ec', 'for seed in $(seq 25); do "$0" $seed 1 | "$1"; done', recorder_exe, program],
  suite: 'inspect',
  timeout: 300,
)

seeking = executable('test_seeking', 'test_seeking.c', dependencies: libraries)
test('inspect after running ahead', seeking, suite: 'inspect', timeout: 300)

test(
  'ds3d inspect and view',
  python,
  args: ['-B', '-m', 'unittest', 'test_command'],
  workdir: meson.current_source_dir(),
  env: {
    'DS3D': ds3d_exe.full_path(),
    'DS3D_HAS_PAGE': viewer_option.allowed() ? '1' : '',
    'PYTHONPATH': '@0@/scripts:@0@/tests/cli'.format(meson.project_source_root()),
  },
  depends: ds3d_exe,
  suite: 'inspect',
  timeout: 300,
)

guest_index = executable('test_guest_index', 'test_guest_index.c', '../../src/viewer/wasm/guest_index.c', dependencies: libraries)
test(
  'the index of the guest\'s records',
  find_program('sh'),
  args: ['-ec', '"$0" -B "$1" | "$2"', python.full_path(), files('origins_trace.py'), guest_index],
  env: {'PYTHONPATH': '@0@/scripts:@0@/tests/cli'.format(meson.project_source_root())},
  suite: 'inspect',
)
