test('imports', python, args: ['-B', files('test_imports.py')], suite: 'structure')
test('docs', python, args: ['-B', files('test_docs.py')], suite: 'structure')
