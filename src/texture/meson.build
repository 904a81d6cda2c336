# The encoders give the same bytes everywhere only if each floating-point operation is rounded on its own.
texture_args = ['-D_XOPEN_SOURCE=700'] + cc.get_supported_arguments('-fno-fast-math', '-ffp-contract=off')
texture_lib = static_library(
  'ds3d_texture',
  files('color.c', 'edit.c', 'encode.c', 'indices.c', 'lost_alpha.c', 'palette_search.c', 'recognise.c', 'recolor.c'),
  files('replace.c', 'searches.c', 'sharing.c', 'support.c', 'texture.c'),
  files('blocks/block.c', 'blocks/exact.c', 'blocks/search.c', 'blocks/shelf.c', 'blocks/state.c', 'blocks/trade.c'),
  files('files/catalog.c', 'files/lz.c', 'files/names.c', 'files/narc.c', 'files/nitro.c', 'files/number_set.c'),
  files('files/pairing.c', 'files/palette_file.c', 'files/part.c', 'files/raw.c', 'files/separate.c'),
  files('files/trace_edit.c', 'files/trace_walk.c'),
  c_args: texture_args,
  dependencies: trace_dep,
  override_options: ['optimization=3'],
)
texture_dep = declare_dependency(
  link_with: texture_lib,
  dependencies: [trace_dep, engine_dep, cc.find_library('m', required: false)],
)
