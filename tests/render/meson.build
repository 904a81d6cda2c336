resemblance = executable('resemblance', 'resemblance.c', dependencies: cli_dep)
test('4x resembles the native picture', resemblance, args: fixtures['bench'], suite: 'render', timeout: 300)
