headers = [single_header.full_path()]
foreach path : companion_headers
  headers += meson.project_source_root() / path
endforeach
example_environment = environment()
example_environment.set('DS3D_HEADERS', headers)
test(
  'examples',
  python,
  args: files('test_example.py'),
  env: example_environment,
  depends: single_header,
  suite: 'header',
  timeout: 300,
)

test('public interface', python, args: ['-B', files('test_interface.py')], suite: 'header')
