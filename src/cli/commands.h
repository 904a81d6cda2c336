/* The subcommands, one to a file. Each gets the arguments from its own name on, and returns the exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

int command_assemble(int argc, const char **argv);
int command_backends(int argc, const char **argv);
int command_cheat(int argc, const char **argv);
int command_find(int argc, const char **argv);
int command_check(int argc, const char **argv);
int command_cut(int argc, const char **argv);
int command_demo(int argc, const char **argv);
int command_gltf(int argc, const char **argv);
int command_inspect(int argc, const char **argv);
int command_lint(int argc, const char **argv);
int command_patch(int argc, const char **argv);
int command_record(int argc, const char **argv);
int command_render(int argc, const char **argv);
int command_restamp(int argc, const char **argv);
int command_text(int argc, const char **argv);
int command_view(int argc, const char **argv);
int command_texture(int argc, const char **argv);

#endif
