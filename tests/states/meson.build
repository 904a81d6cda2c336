states_environment = cli_environment + {
  'PYTHONPATH': ':'.join([cli_environment['PYTHONPATH'], meson.project_source_root() / 'tests/cli']),
}
foreach name : ['desmume', 'files', 'melonds']
  test(
    'states: ' + name,
    python,
    args: ['-B', '-m', 'unittest', 'test_' + name],
    workdir: meson.current_source_dir(),
    env: states_environment,
    depends: ds3d_exe,
    suite: 'states',
    timeout: 300,
  )
endforeach
