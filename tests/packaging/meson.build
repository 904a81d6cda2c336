# A project that uses ds3d. .ci/48-packaging.sh copies this folder out of the checkout, with examples/triangle.c.
project('consumer', 'c')
executable('triangle', 'triangle.c', 'companions.c', dependencies: dependency('ds3d', version: '>=0.1'))

libds3d = dependency('libds3d', required: false)
if libds3d.found()
  executable('version', 'version.c', dependencies: libds3d)
endif
