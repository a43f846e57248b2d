/* Keeps every loose piece within a finger's reach. */
#pragma once

#include "activities/jigsaw/table.h"

/* Moves each group that lies buried to the nearest clear part of the table. Groups that are held
 * neither move nor count. It does nothing unless something has been put down since it last ran. */
void table_uncover(struct jigsaw_table *table);
