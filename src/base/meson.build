base_lib = static_library('ds3d_base', 'memory.c', 'report.c', 'search.c')
base_dep = declare_dependency(link_with: base_lib, include_directories: src_include)
