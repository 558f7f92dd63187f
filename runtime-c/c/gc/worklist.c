#include "gc/worklist.h"

#include <stdlib.h>

#include "start.h"

void *vv_resize_table(void *table, size_t count, size_t item_bytes) {
    table = reallocarray(table, count, item_bytes);
    if (table == NULL)
        vv_fatal("out of memory: the system has none left for the collector's tables");
    return table;
}
