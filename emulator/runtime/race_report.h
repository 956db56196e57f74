/* The words for a race. */
#ifndef GVGEN_EMULATOR_RACE_REPORT_H
#define GVGEN_EMULATOR_RACE_REPORT_H

#include "runtime/access.h"
#include "runtime/stream.h"

/* A write is checked before it is made, so whether it changed the value is learnt a little later.
 */
extern bool race_has_open_question;
void race_settle(void);

void race_report(const Region *region, const Use *use, Access earlier);
/* For the running kernel, or a copy, and the unfinished work of another stream. */
void race_report_streams(const Region *region, uintptr_t caller, bool writes, Access earlier,
                         const Work *work);
/* Where that work made the access, and the words for it. */
uintptr_t race_place_in_work(Access earlier, const Work *work);
Who race_who_in_work(Access earlier, const Work *work);

#endif
