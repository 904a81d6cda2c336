/* A program with no implementation of its own. It succeeds if the shared library is of its header's version. */
#include <ds3d.h>

int main(void) { return ds3d_version() != DS3D_VERSION_NUMBER; }
