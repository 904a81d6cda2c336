/* Stands in for the page where there is no WebAssembly toolchain. */
#include "page.h"

const unsigned char viewer_page_head[] = "", viewer_page_tail[] = "";
