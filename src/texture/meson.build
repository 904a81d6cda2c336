# docs/texture-encoders.md describes the folders. Each includes only those that are listed before it.
# The encoders give the same bytes everywhere only if each floating-point operation is rounded on its own.
texture_args = ['-D_XOPEN_SOURCE=700'] + cc.get_supported_arguments('-fno-fast-math', '-ffp-contract=off')
texture_libraries = [base_dep, gx_dep, trace_dep, dependency('zlib')]
texture_lib = static_library(
  'ds3d_texture',
  files('format/color.c', 'format/texture.c'),
  files('search/indexed_palette.c', 'search/sampling.c'),
  files('search4x4/assignment.c', 'search4x4/block.c', 'search4x4/block_tree.c', 'search4x4/exact_mix.c'),
  files('search4x4/new_pairs.c', 'search4x4/search.c'),
  files('encode/encode.c', 'encode/indexed_picture.c', 'encode/new_texture.c'),
  files('edit/edit.c', 'edit/rebase.c', 'edit/recolor.c', 'edit/restore_alpha.c'),
  files('catalog/buffer.c', 'catalog/catalog.c', 'catalog/names.c', 'catalog/pairing.c'),
  files('containers/container.c', 'containers/lz.c', 'containers/narc.c', 'containers/nitro.c'),
  files('containers/nitro_grow.c', 'containers/palette_file.c', 'containers/raw.c'),
  files('containers/blz.c', 'containers/huffman.c', 'containers/layers.c', 'containers/packing.c'),
  files('containers/repack.c', 'containers/run_length.c'),
  files('rom/bps.c', 'rom/rebuild.c', 'rom/rom.c', 'rom/walk.c'),
  files('traces/drawn_search.c', 'traces/number_set.c', 'traces/trace_edit.c', 'traces/trace_walk.c'),
  files('replace/identify_palette.c', 'replace/replace.c', 'replace/shared_bytes.c'),
  c_args: texture_args,
  dependencies: texture_libraries,
  override_options: ['optimization=3'],
)
texture_dep = declare_dependency(
  link_with: texture_lib,
  dependencies: [texture_libraries, engine_dep, cc.find_library('m', required: false)],
)

# The only layer that opens files and prints messages. The fuzz targets do without it.
texture_files_libraries = [texture_dep, io_dep]
texture_files_lib = static_library(
  'ds3d_texture_files',
  files('files/lookup.c', 'files/overwrite.c', 'files/png_export.c', 'files/save.c', 'files/source.c'),
  files('files/edit_source.c', 'files/import.c', 'files/rom_file.c', 'files/scan_source.c', 'files/trace_source.c'),
  dependencies: texture_files_libraries,
)
texture_files_dep = declare_dependency(link_with: texture_files_lib, dependencies: texture_files_libraries)
