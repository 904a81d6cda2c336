seeds = get_option('b_sanitize') == 'none' ? '100' : '30'
agreement_exe = executable('agreement', 'agreement.c', dependencies: [support_dep, engine_dep])
test('back ends agree on random scenes', agreement_exe, args: ['0', seeds], suite: 'random', timeout: 300)
seeds = get_option('b_sanitize') == 'none' ? '16' : '4'
test('back ends agree at every scale', agreement_exe, args: ['0', seeds, 'enlarged'], suite: 'random', timeout: 300)

reach_exe = executable('test_reach', 'test_reach.c', dependencies: [support_dep, engine_dep, cmocka_dep])
test('random scenes reach every feature', reach_exe, suite: 'random', timeout: 300)
