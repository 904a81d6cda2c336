# The engine, compiled once for every program that keeps to the public interface.
engine_lib = static_library('ds3d_engine', 'ds3d.c', c_args: hot_loop_args, dependencies: ds3d_dep)
engine_dep = declare_dependency(link_with: engine_lib, dependencies: ds3d_dep)
