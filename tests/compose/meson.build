foreach name, arguments : {'capture': files('version-1.shadows'), 'effects': [], 'sides': []}
  program = executable('test_' + name, 'test_@0@.c'.format(name), dependencies: [compose_dep, cmocka_dep])
  test('compositor ' + name, program, args: arguments, suite: 'compose', timeout: 300)
endforeach

program = executable('composer', 'composer.c', dependencies: compose_dep)
seeds = get_option('b_sanitize') == 'none' ? '100' : '10'
test('the compositor\'s back ends and scales agree', program, args: seeds, suite: 'compose', timeout: 300)
