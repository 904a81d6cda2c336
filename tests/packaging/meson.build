# A project that uses ds3d. .ci/48-packaging.sh copies this folder out of the checkout, with examples/triangle.c.
project('consumer', 'c')
executable('triangle', 'triangle.c', 'companions.c', dependencies: dependency('ds3d', version: '>=0.1'))
