rig_deps = [support_dep, engine_dep, cmocka_dep]
rig = static_library('geometry_rig', 'rig.c', dependencies: rig_deps)

foreach name : ['bus', 'commands', 'covers', 'load', 'observer', 'paths', 'restore', 'states', 'wide']
  program = executable('test_' + name, f'test_@name@.c', link_with: rig, dependencies: rig_deps)
  test('geometry ' + name, program, workdir: meson.current_source_dir(), suite: 'geometry', timeout: 300)
endforeach

program = executable('test_interruptions', 'test_interruptions.c', link_with: rig, dependencies: rig_deps)
each_trace = find_program('each-trace')
foreach group : ['bench', 'timed']
  test(f'interrupted @group@ traces', each_trace, args: [program, fixtures[group]], suite: 'geometry', timeout: 300)
endforeach
