/* Counts calls to the allocator, from this program and from every library in it. */
#ifndef ALLOCATIONS_H
#define ALLOCATIONS_H

void start_counting_allocations(void);
long stop_counting_allocations(void);

#endif
