hacking_libraries = [inspect_dep, texture_dep]
hacking_lib = static_library('ds3d_hacking', files('bmp.c', 'cheat.c', 'finding.c', 'sought.c', 'sources.c'), dependencies: hacking_libraries)
hacking_dep = declare_dependency(link_with: hacking_lib, dependencies: hacking_libraries)
