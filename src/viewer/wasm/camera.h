/* A free camera: a list's polygons, dropped ones too, sent again to an engine with another projection matrix.
 *
 * Colours and texture coordinates stay as they were: lights do not follow the camera. Nothing is hidden for being far:
 * there is no far plane, no fog and no rear bitmap. Faces are culled as the new eye sees them. */
#ifndef VIEWER_CAMERA_H
#define VIEWER_CAMERA_H

#include "inspect/inspector.h"
#include "pose.h"

enum { DISP_FOG = 0x80 };

/* All zero is an empty one. */
typedef struct camera_view {
    ds3d_frame frame;
    inspect_index sent[DS3D_MAX_POLYGONS]; /* by number in polygon RAM */
    uint32_t left_out;                     /* the farthest polygons in view, for which there is no room */
    ARRAY(double) distances;               /* of the list's polygons; infinite for those that are not sent */
    ARRAY(double *) ranks;                 /* room to sort those */
} camera_view;

/* It cannot if a polygon came with a saved state, which has it only as it lies on the screen; nor if
 * switching rendering off has emptied the frame. */
bool camera_can_move(const inspect_frame *frame);

/* `engine` is memory for an untimed engine, into which the view's frame then points. Returns false if memory is
 * short. */
bool camera_look(camera_view *view, ds3d_geometry *engine, const inspect_frame *frame, const camera_pose *pose);

#endif
