/* The browser page, before and after the place where a trace goes. Both are empty in a build without it. */
#ifndef VIEWER_PAGE_H
#define VIEWER_PAGE_H

extern const unsigned char viewer_page_head[], viewer_page_tail[];

/* What the `mram` records of a page's trace become. */
#define VIEWER_BLANKED_TAG "zero"

#endif
