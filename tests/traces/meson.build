test(
  'checksums of enlarged and wide frames',
  python,
  args: files('test_enlarged.py'),
  env: {'DS3D': ds3d_exe.full_path()},
  depends: ds3d_exe,
  suite: 'trace',
  timeout: 300,
)
