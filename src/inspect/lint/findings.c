/* Adds sightings up into findings (findings.h). */
#include "findings.h"

void lint_note(lint_sightings *seen, lint_kind kind, unsigned subject, lint_command command, uint32_t detail,
               uint32_t other_detail)
{
    lint_sighting *sighting = &seen->at[kind][subject];

    if (!sighting->amount)
        *sighting = (lint_sighting){.command = command, .details = {detail, other_detail}};
    sighting->amount++;
}

static bool can_be_inspected(const lint_sighting *sighting) { return sighting->command.offset && !sighting->is_unseen; }

void lint_count(lint_finding *finding, lint_sighting sighting, uint64_t frame)
{
    if (!sighting.amount)
        return;
    sighting.frame = frame;
    if (!finding->frames)
        finding->first_frame = frame;
    if (!finding->frames || (can_be_inspected(&sighting) && !can_be_inspected(&finding->example)))
        finding->example = sighting;
    if (sighting.amount > finding->worst.amount)
        finding->worst = sighting;
    finding->frames += !finding->frames || finding->last_frame != frame;
    finding->last_frame = frame;
}
