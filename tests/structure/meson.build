test('imports', python, args: ['-B', files('test_imports.py')], suite: 'structure')
