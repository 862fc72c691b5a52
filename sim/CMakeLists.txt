# The simulator needs gcc and libc alone, and knows nothing of the lessons.
file(GLOB rewriter CONFIGURE_DEPENDS rewriter/*.c)
add_library(cudasim-rewriter STATIC ${rewriter})
target_include_directories(cudasim-rewriter PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(cudasim-rewriter PUBLIC _GNU_SOURCE)

# The lessons are compiled by a copy without the commit's name, or each commit would rebuild them.
file(GLOB driver CONFIGURE_DEPENDS driver/*.c ../support/*.c)
list(FILTER driver EXCLUDE REGEX "/version\\.c$")
add_library(cudasim-driver OBJECT ${driver} report/entry.c model/card.c)
target_link_libraries(cudasim-driver PUBLIC cudasim-rewriter)
add_executable(cudasim driver/version.c)
target_include_directories(cudasim PRIVATE "${PROJECT_BINARY_DIR}/version")
target_link_libraries(cudasim PRIVATE cudasim-driver)
add_dependencies(cudasim version cudasim-sim-archive cudasim-checked-archive)
add_executable(cudasim-for-lessons driver/version.c)
target_link_libraries(cudasim-for-lessons PRIVATE cudasim-driver)
set_target_properties(cudasim-for-lessons PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")

# For the usual flags of a learner's program, and for the lessons' two sets. It is not installed,
# since it suits only this very g++.
set(header "${PROJECT_BINARY_DIR}/share/cuda-ladder/include/cudasim/precompiled.h")
add_custom_command(OUTPUT precompiled.stamp VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${PROJECT_BINARY_DIR}/lib/cuda-ladder/precompiled"
  COMMAND cudasim-for-lessons --precompile "${header}"
  COMMAND cudasim-for-lessons --precompile "${header}" --sanitize
  COMMAND cudasim-for-lessons --precompile "${header}" -fopenmp
  COMMAND cudasim-for-lessons --precompile "${header}" -fopenmp --sanitize
  COMMAND "${CMAKE_COMMAND}" -E touch precompiled.stamp
  DEPENDS cudasim-for-lessons include/cudasim/precompiled.h include/cudasim/libc.h
  COMMENT "Precompiling the simulator's header")
add_custom_target(precompiled-header DEPENDS precompiled.stamp)
if(NOT LADDER_CUDASIM_ONLY)
  add_dependencies(cudasim precompiled-header)
endif()

file(GLOB runtime CONFIGURE_DEPENDS runtime/*.cpp assembly/*.cpp libraries/*.cpp ptx/*.c
     profiler/*.c model/*.c)
list(FILTER runtime EXCLUDE REGEX "/unobserved\\.cpp$")
file(GLOB checks CONFIGURE_DEPENDS sanitizer/*.cpp)
add_library(cudasim-runtime OBJECT ${runtime} runtime/indices.c report/entry.c)
set_source_files_properties(runtime/indices.c PROPERTIES COMPILE_OPTIONS -g2)
set_source_files_properties(ptx/floats.c PROPERTIES COMPILE_OPTIONS "-O3;-frounding-math")
set_source_files_properties(ptx/arithmetic.c ptx/integers.c ptx/tensor_cores.c PROPERTIES
                            COMPILE_OPTIONS -O3)
add_library(cudasim-sim-archive STATIC $<TARGET_OBJECTS:cudasim-runtime> runtime/unobserved.cpp)
add_library(cudasim-checked-archive STATIC $<TARGET_OBJECTS:cudasim-runtime> ${checks})

include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mtls-dialect=gnu2 LADDER_HAS_TLS_DIALECT)
foreach(target cudasim-runtime cudasim-sim-archive cudasim-checked-archive)
  target_include_directories(${target} PRIVATE include "${PROJECT_SOURCE_DIR}")
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  # With no lines of its own, the runtime is never mistaken for the user's code. Fibers switch
  # stacks behind the back of a shadow stack. `cudasim -shared` puts the runtime in a library.
  target_compile_options(${target} PRIVATE -O2 -g0 -fopenmp -fcf-protection=none -fPIC
                                           -fno-semantic-interposition -fno-gnu-unique)
  # TLS descriptors, which arm64 has anyway, cost a program nothing. With initial-exec, a library
  # with many __shared__ variables could not be loaded.
  if(LADDER_HAS_TLS_DIALECT)
    target_compile_options(${target} PRIVATE -mtls-dialect=gnu2)
  endif()
endforeach()
target_compile_options(cudasim-checked-archive PRIVATE -fno-omit-frame-pointer)

foreach(variant sim checked)
  set(archive cudasim-${variant}-archive)
  set_target_properties(${archive} PROPERTIES OUTPUT_NAME cudasim-${variant}
                        ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/cuda-ladder")
  install(TARGETS ${archive} DESTINATION lib/cuda-ladder)
  # First and whole, for the reason that driver/link.c gives.
  add_library(cudasim-${variant} INTERFACE)
  target_link_options(cudasim-${variant} INTERFACE -fopenmp -Wl,--whole-archive
                      $<TARGET_FILE:${archive}> -Wl,--no-whole-archive)
  target_link_libraries(cudasim-${variant} INTERFACE ${archive} backtrace ${CMAKE_DL_LIBS})
endforeach()

file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/include"
     "${PROJECT_BINARY_DIR}/share/cuda-ladder/include" SYMBOLIC)
if(LADDER_CUDA)
  get_filename_component(toolkit "${CMAKE_CUDA_COMPILER}/../.." ABSOLUTE)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib/cuda-ladder")
  file(CREATE_LINK "${toolkit}" "${LADDER_NVCC_LINK}" SYMBOLIC)
endif()
install(TARGETS cudasim DESTINATION bin)
install(DIRECTORY include DESTINATION share/cuda-ladder)
