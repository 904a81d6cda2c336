cli_environment = {
  'DS3D': ds3d_exe.full_path(),
  'DS3D_SANITIZED': get_option('b_sanitize') == 'none' ? '' : 'yes',
  'DS3D_VERSION': meson.project_version(),
  'PYTHONPATH': meson.project_source_root() / 'scripts',
}
cli_tests = ['check', 'damage', 'limits', 'enlarging', 'record', 'render', 'stalls', 'usage']
cli_tests += ['lint', 'load', 'origins']
foreach name : cli_tests + ['console', 'cut', 'demo', 'gltf', 'jobs', 'restamp', 'text']
  test(
    'ds3d ' + name,
    python,
    args: ['-B', '-m', 'unittest', 'test_' + name],
    workdir: meson.current_source_dir(),
    env: cli_environment,
    depends: ds3d_exe,
    suite: 'cli',
    timeout: 300,
  )
endforeach
