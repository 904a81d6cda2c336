gltf_libraries = [dependency('jansson'), cc.find_library('m'), io_dep, inspect_dep]
gltf_lib = static_library('ds3d_gltf', files('document.c', 'materials.c', 'meshes.c'), dependencies: gltf_libraries)
gltf_dep = declare_dependency(link_with: gltf_lib, dependencies: gltf_libraries)
