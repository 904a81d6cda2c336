test(
  'single header',
  python,
  args: files('test_example.py'),
  env: {'DS3D_HEADER': single_header.full_path()},
  depends: single_header,
  suite: 'header',
  timeout: 300,
)
