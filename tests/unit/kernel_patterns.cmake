ladder_unit_test(matmul_check SOURCES unit/matmul_check.c LIBRARIES matmul-host)
ladder_unit_test(distances_check SOURCES unit/distances_check.c LIBRARIES shortest_paths-host)
