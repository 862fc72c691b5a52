// The two formats. Each reader is handed its first line, already split, and reads the rest.
#pragma once

#include "fields.h"
#include "files.h"

bool dimacs_starts_with(const Fields *fields);
Graph dimacs_read(TextFile *file, Fields *fields, bool undirected);

// `heading` is the line of words above the first arc. It has no fields if there was none.
Graph arc_list_read(TextFile *file, const Fields *heading, Fields *fields, bool undirected);
