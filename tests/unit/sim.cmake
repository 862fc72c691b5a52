ladder_unit_test(rewriter_test SOURCES unit/rewriter_test.c LIBRARIES cudasim-rewriter)

# The simulator's test programs, built for a GPU.
if(LADDER_CUDA)
  foreach(program arithmetic errors launches locals locks lockstep references runtime sides
                  traffic warps)
    add_executable(cuda_${program} sim/programs/${program}.cu)
    set_target_properties(cuda_${program} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  endforeach()
endif()
