project(
  'ds3d',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.62',
  # -O2 is what most hosts compile the header with, so it is what the benchmarks measure.
  default_options: ['c_std=c11', 'cpp_std=c++17', 'optimization=2', 'debug=false', 'warning_level=3'],
)

# Flags must be set before any target is declared, and a parent project gets none of them.
if not meson.is_subproject()
  cc = meson.get_compiler('c')
  cc.has_header('simde/x86/sse4.1.h', required: true)
  add_project_arguments(cc.get_supported_arguments('-Wconversion', '-Wshadow'), language: 'c')

  hot_loop_args = []
  if get_option('fuzzers')
    # Telling libFuzzer of every comparison helps it with parsers, but makes loops over pixels several times slower.
    hot_loop_args = ['-fno-sanitize-coverage=trace-cmp']
    # Without __OPTIMIZE__ the engine forces no inlining, and compiles four times as fast under the sanitizers.
    add_project_arguments('-fsanitize=fuzzer-no-link', '-U__OPTIMIZE__', language: 'c')
    add_project_link_arguments('-fsanitize=fuzzer-no-link', language: ['c', 'cpp'])
  endif
endif

# The header alone. One source file of its user defines DS3D_IMPLEMENTATION.
ds3d_dep = declare_dependency(include_directories: 'include')
meson.override_dependency('ds3d', ds3d_dep)

# The same, compiled. A release only adds to the interface, so the soname follows the major version alone.
if get_option('shared_library')
  libds3d = shared_library(
    'ds3d',
    'src/engine/ds3d.c',
    c_args: '-DDS3D_BUILD_SHARED',
    gnu_symbol_visibility: 'hidden',
    dependencies: ds3d_dep,
    version: meson.project_version(),
    install: true,
  )
  meson.override_dependency('libds3d', declare_dependency(link_with: libds3d, dependencies: ds3d_dep))
endif

if meson.is_subproject()
  subdir_done()
endif

subdir('src')
ds3d_exe = executable('ds3d', cli_sources, dependencies: [cli_dep, gltf_dep, hacking_dep, text_dep, scenes_dep], install: true)

subdir('integrations/desmume')
subdir('scripts')
companion_headers = ['include/ds3d_bus.h', 'include/ds3d_g3.h', 'include/ds3d_record.h']
install_headers(companion_headers)
subdir('packaging')

# The committed traces, by group.
fixtures = {}
foreach group : ['bench', 'features', 'hardware', 'recorded', 'timed']
  pattern = 'tests/traces/@0@/*.gxtrace.zst'.format(group)
  fixtures += {group: files(run_command('sh', '-c', 'ls ' + pattern, check: true).stdout().split())}
endforeach

subdir('tests/support')
if get_option('fuzzers')
  subdir('fuzz')
endif

cmocka_dep = dependency('cmocka', required: get_option('tests'))
if cmocka_dep.found()
  subdir('tests')
endif

if add_languages('cpp', native: false, required: get_option('benchmarks'))
  benchmark_dep = dependency('benchmark', required: get_option('benchmarks'))
  if benchmark_dep.found()
    subdir('bench')
  endif
endif
