executable('enlarger', 'enlarger.c', dependencies: [support_dep, engine_dep])
