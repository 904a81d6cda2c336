# The published code fills structs by position, and leaves their later fields to be zero.
program = executable(
  'test_last_release',
  ['test_last_release.c', 'engine.c', 'last_release/gpu3d.c', 'last_release/render_thread.c', '../embedding/tape.c'],
  c_args: cc.get_supported_arguments('-Wno-missing-field-initializers'),
  dependencies: [support_dep, cmocka_dep, dependency('threads')],
  override_options: 'optimization=0',
)
test('programs written for the last release', program, workdir: meson.current_build_dir(), suite: 'embedding')
