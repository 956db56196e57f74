#ifndef GVGEN_API_EVENTS_H
#define GVGEN_API_EVENTS_H

void events_reset(void);

#endif
