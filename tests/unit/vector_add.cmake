ladder_unit_test(vector_add_check SOURCES unit/vector_add_check.c LIBRARIES vector_add-host)
