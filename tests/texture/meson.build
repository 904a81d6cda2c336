foreach name : ['encode', 'export', 'files', 'folders', 'manual', 'palette_files', 'palettes', 'properties', 'replace', 'roms']
  test(
    'ds3d texture ' + name,
    python,
    args: ['-B', '-m', 'unittest', 'test_' + name],
    workdir: meson.current_source_dir(),
    env: cli_environment + {'PYTHONPATH': cli_environment['PYTHONPATH'] + ':' + meson.project_source_root() / 'tests/cli'},
    depends: ds3d_exe,
    suite: 'texture',
    timeout: 300,
  )
endforeach

test('search', executable('test_search', 'test_search.c', dependencies: [base_dep, support_dep, cmocka_dep]), suite: 'texture')
