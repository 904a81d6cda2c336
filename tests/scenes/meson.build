test('g3', executable('test_g3', 'test_g3.c', dependencies: [support_dep, cmocka_dep, cc.find_library('m')]), suite: 'scenes')
