# fuzz/run.py runs every executable here whose name starts with fuzz_.
fuzzer_link_args = '-fsanitize=fuzzer'

rig_lib = static_library(
  'ds3d_fuzz_rig',
  files('rig/block.c', 'rig/calls.c', 'rig/engines.c', 'rig/guest.c', 'rig/screens.c', 'rig/slots.c'),
  c_args: hot_loop_args,
  dependencies: support_dep,
)
foreach target : ['backends', 'bus', 'commands', 'frames', 'states', 'textures']
  executable(
    'fuzz_' + target,
    target + '.c',
    c_args: hot_loop_args,
    link_with: rig_lib,
    dependencies: [support_dep, engine_dep],
    link_args: fuzzer_link_args,
  )
endforeach
executable('fuzz_compose', 'compose.c', c_args: hot_loop_args, dependencies: compose_dep, link_args: fuzzer_link_args)
executable(
  'fuzz_traces',
  'traces.c',
  page_core_sources,
  c_args: cli_args,
  dependencies: [inspect_dep, engine_dep, cc.find_library('m')],
  link_args: fuzzer_link_args,
)

foreach target : ['containers', 'lz', 'packing', 'palettes', 'patches', 'roms', 'trace_textures']
  executable('fuzz_' + target, target + '.c', dependencies: texture_dep, c_args: texture_args, link_args: fuzzer_link_args)
endforeach

foreach target : ['cheat_file', 'game_files', 'script']
  executable('fuzz_' + target, target + '.c', dependencies: frontend_dep, link_args: fuzzer_link_args)
endforeach

executable('fuzz_emulator_states', 'emulator_states.c', dependencies: [states_dep, engine_dep], link_args: fuzzer_link_args)
executable('fuzz_text', 'text.c', c_args: cli_args, dependencies: [text_dep, engine_dep], link_args: fuzzer_link_args)
executable(
  'fuzz_hacking',
  files('hacking.c', '../src/viewer/wasm/guest_index.c'),
  c_args: cli_args,
  dependencies: hacking_dep,
  link_args: fuzzer_link_args,
)
