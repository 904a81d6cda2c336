#include "least.h"

#include "base/memory.h"

least_times least_times_new(size_t frame_count)
{
    return (least_times){allocate(frame_count * sizeof(double)), frame_count};
}

void least_times_add(least_times *times, size_t frame, double seconds)
{
    if (times->seconds[frame] == 0 || seconds < times->seconds[frame])
        times->seconds[frame] = seconds;
}

double least_times_mean(const least_times *times)
{
    double sum = 0;
    for (size_t frame = 0; frame < times->frame_count; frame++)
        sum += times->seconds[frame];
    return sum / (double)times->frame_count;
}

double least_times_worst(const least_times *times)
{
    double worst = 0;
    for (size_t frame = 0; frame < times->frame_count; frame++)
        worst = times->seconds[frame] > worst ? times->seconds[frame] : worst;
    return worst;
}
