# The page of `ds3d view`: the engine and the inspector as WebAssembly, whatever compiles the rest.
viewer_page = files('no_page.c')

# The tests also run these natively.
page_core_sources = files('wasm/camera.c', 'wasm/checkpoint.c', 'wasm/guest_index.c', 'wasm/overlay.c', 'wasm/packet.c')
page_core_sources += files('wasm/pose.c', 'wasm/render_target.c', 'wasm/scout.c', 'wasm/timeline.c', 'wasm/uploads.c')
page_core_sources += stand_in_sources

wasm_clang = find_program('clang', required: get_option('viewer'))
wasm_args = ['--target=wasm32-wasi', '-msimd128', '-mbulk-memory', '-ftls-model=local-exec', '-std=c11', '-O2']
wasm_link_args = ['-mexec-model=reactor', '-Wl,--strip-all,--stack-first,-z,stack-size=1048576']
can_link_wasm = wasm_clang.found() and run_command(
  [wasm_clang, wasm_args, wasm_link_args, files('no_page.c'), '-o', meson.current_build_dir() / 'probe.wasm'],
  check: false,
).returncode() == 0

viewer_option = get_option('viewer').require(
  can_link_wasm,
  error_message: 'clang cannot link for wasm32-wasi: it needs lld, wasi-libc and its own wasm32 runtime',
)
if viewer_option.allowed()
  wasm_args += ['-Wall', '-Wextra', '-Wconversion', '-pedantic', get_option('werror') ? '-Werror' : []]
  wasm_args += ['-I', meson.project_source_root() / 'include', '-I', meson.project_source_root() / 'src']

  # SIMDe and zlib.h are among the host's headers, so those come after wasi-libc's own.
  wasm_args += ['-idirafter', '/usr/include', '-D_XOPEN_SOURCE=700']
  wasm_compiler = generator(
    wasm_clang,
    output: '@BASENAME@.o',
    depfile: '@BASENAME@.d',
    arguments: wasm_args + ['-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
  )
  wasm_sources = files(
    '../engine/ds3d.c',
    '../hacking/cheat.c',
    '../hacking/sources.c',
    'wasm/cheat_exports.c',
    'wasm/draw_exports.c',
    'wasm/field_exports.c',
    'wasm/inspect_exports.c',
    'wasm/origin_exports.c',
    'wasm/playback_exports.c',
    'wasm/polygon_exports.c',
    'wasm/state_exports.c',
    'wasm/state_register.c',
    'wasm/viewer.c',
  )
  wasm_sources += page_core_sources + states_sources
  viewer_module = custom_target(
    input: wasm_compiler.process(wasm_sources, gx_sources, text_value_sources, inspect_sources, trace_sources),
    output: 'viewer.wasm',
    command: [wasm_clang, '--target=wasm32-wasi', wasm_link_args, '@INPUT@', '-o', '@OUTPUT@'],
  )
  viewer_pages = custom_target(
    input: viewer_module,
    output: ['page.c', 'ds3d.html'],
    depfile: 'page.c.d',
    command: [find_program('build_page.py'), '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
    install: true,
    install_dir: [false, get_option('datadir') / 'ds3d'],
  )
  viewer_page = viewer_pages[0]
endif
viewer_sources = [viewer_page, files('write_page.c')]
summary('ds3d view', viewer_option.allowed(), bool_yn: true)
