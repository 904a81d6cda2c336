# Emulators' save states as traces. The page links these too, with an `uncompress` of its own.
stand_in_sources = files('stand_in.c')
states_sources = files('clip_list.c', 'convert.c', 'core_chunk.c', 'desmume.c', 'desmume_list.c', 'melonds.c')
states_sources += files('melonds_indices.c', 'melonds_list.c', 'retroarch.c', 'shown_list.c', 'state_trace.c')
states_libraries = [dependency('zlib'), cc.find_library('m'), base_dep, inspect_dep]
states_lib = static_library(
  'ds3d_states',
  states_sources,
  stand_in_sources,
  c_args: '-D_XOPEN_SOURCE=700',
  dependencies: states_libraries,
)

# It brings no engine.
states_dep = declare_dependency(link_with: states_lib, dependencies: states_libraries)
