gx_sources = files('commands.c')
gx_lib = static_library('ds3d_gx', gx_sources, include_directories: src_include, dependencies: ds3d_dep)
gx_dep = declare_dependency(link_with: gx_lib, include_directories: src_include, dependencies: ds3d_dep)
