// The report as people read it.
#pragma once

#include "facts.h"

// Prints one entry of "rungs", under the column heads if it is the first.
void table_print_row(Facts *entry, Facts *own_facts);

// Says how to read the rows: what else they were checked on, and what CPU times are worth.
void table_print_foot(Facts *rows, bool offers_estimate, bool more_follows);
