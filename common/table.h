// The report as people read it.
#pragma once

#include "facts.h"

// Prints one entry of "rungs", under the column heads if it is the first.
void table_print_row(Facts *entry, Facts *own_facts);
