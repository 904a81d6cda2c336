foreach target : ['backends']
  executable('fuzz_' + target, target + '.c', dependencies: [support_dep, engine_dep], link_args: '-fsanitize=fuzzer')
endforeach
