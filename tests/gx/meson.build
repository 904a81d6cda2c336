test('gx table', executable('test_gx_table', 'test_table.c', dependencies: [support_dep, engine_dep, cmocka_dep]), suite: 'gx')
