foreach target : ['backends']
  executable('fuzz_' + target, target + '.c', dependencies: [support_dep, engine_dep], link_args: '-fsanitize=fuzzer')
endforeach

# tests/texture/write_seeds.py writes their seeds.
foreach target : ['containers', 'lz']
  executable('fuzz_' + target, target + '.c', dependencies: texture_dep, c_args: texture_args, link_args: '-fsanitize=fuzzer')
endforeach

executable('fuzz_text', 'text.c', c_args: cli_args, dependencies: [text_dep, engine_dep], link_args: '-fsanitize=fuzzer')
