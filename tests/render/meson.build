canvas_deps = [support_dep, engine_dep, cmocka_dep]
canvas = static_library('render_canvas', 'canvas.c', dependencies: canvas_deps)

foreach name : ['spans', 'pixels', 'texels', 'enlarged', 'filtering', 'meshes', 'packs', 'widescreen']
  program = executable('test_render_' + name, f'test_@name@.c', link_with: canvas, dependencies: canvas_deps)
  test('render ' + name, program, suite: 'render', timeout: 300)
endforeach

resemblance = executable('resemblance', 'resemblance.c', dependencies: io_dep)
test('4x resembles the native picture', resemblance, args: ['2', fixtures['bench']], suite: 'render', timeout: 300)

sprites = executable('test_render_sprites', 'test_sprites.c', link_with: canvas, dependencies: [canvas_deps, io_dep])
test('enlarged sprites', sprites, args: files('../traces/bench/sprites.gxtrace.zst'), suite: 'render', timeout: 300)
