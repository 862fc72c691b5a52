# A shared library, so that a learner's command line needs -lbook and nothing else.
add_library(book SHARED display.c)
target_link_libraries(book PRIVATE common)
target_link_options(book PRIVATE "-Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(book PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/cuda-ladder")
add_dependencies(cudasim book)
set_target_properties(common PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(LADDER_WINDOW)
  set_target_properties(glad PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/share/cuda-ladder/book"
     SYMBOLIC)
install(TARGETS book DESTINATION lib/cuda-ladder)
install(DIRECTORY . DESTINATION share/cuda-ladder/book FILES_MATCHING PATTERN "*.h")
