cmake_minimum_required(VERSION 3.22)
project(cuda-ladder VERSION 0.1.0 LANGUAGES C CXX)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Compilers)
include(Cuda)
include(Libraries)
include(Simulate)
include(Lesson)
include(Testing)

add_subdirectory(sim)
add_subdirectory(common)
add_subdirectory(book)

# A lesson is a folder whose CMakeLists.txt calls ladder_lesson().
file(GLOB lessons CONFIGURE_DEPENDS ch0*/*/CMakeLists.txt kernel_patterns/*/CMakeLists.txt
     ripple/CMakeLists.txt dot_product/CMakeLists.txt raytrace_spheres/CMakeLists.txt
     mpm3d/CMakeLists.txt)
foreach(lesson IN LISTS lessons)
  get_filename_component(folder "${lesson}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()

if(LADDER_TESTS)
  add_subdirectory(tests)
endif()
include(Packages)
