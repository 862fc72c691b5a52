option(LADDER_SIMULATOR "Give each lesson its --device sim, --sanitize, --profile and --estimate" ON)
add_custom_target(lessons)
add_custom_target(ptx-rungs)

# ladder_lesson(NAME [FOLDERS subfolder...] [SOURCES file...])
#
# Builds every .c and .cu file of this folder, of bugs/ and of FOLDERS, three ways:
#   bin/NAME              with nvcc; without nvcc, for the simulator
#   libexec/NAME-sim      for the simulator
#   libexec/NAME-checked  for the simulator with --sanitize
# The target NAME-ptx adds libexec/NAME.ptx, for --profile and --estimate. It needs nvcc.
# The .c files are compiled once, as the library NAME-host, which unit tests may link.
#
# A vendor's row is vendor/cub.cu or vendor/cublas.cu. It is left out of the simulator, and where
# that library's headers are missing. Rungs in PTX are in sm_80/, for that card and later ones, or
# in sm_90a/, for Hopper alone. nvcc leaves them out of a build that is for no such card.
function(ladder_lesson name)
  cmake_parse_arguments(PARSE_ARGV 1 lesson "" "" "FOLDERS;SOURCES")
  set(sources ${lesson_SOURCES})
  foreach(folder . bugs ${lesson_FOLDERS})
    file(GLOB found CONFIGURE_DEPENDS "${folder}/*.c" "${folder}/*.cu")
    list(APPEND sources ${found})
  endforeach()
  list(FILTER sources EXCLUDE REGEX "/standalone\\.cu$") # a whole program of its own
  set(host_sources ${sources})
  set(cuda_sources ${sources})
  list(FILTER host_sources INCLUDE REGEX "\\.c$")
  list(FILTER cuda_sources INCLUDE REGEX "\\.cu$")

  add_library(${name}-host STATIC ${host_sources})
  target_link_libraries(${name}-host PUBLIC common)

  if(LADDER_CUDA)
    ladder_gpu_program(${name} ${name}-host ${cuda_sources})
    set(siblings sim checked)
    set(simulated ${name}-sim)
  endif()
  file(GLOB in_ptx CONFIGURE_DEPENDS sm_80/*.cu sm_90a/*.cu)
  list(APPEND cuda_sources ${in_ptx})
  if(NOT LADDER_CUDA)
    ladder_simulated_program(${name} sim ${name}-host ${cuda_sources})
    set(siblings checked)
    set(simulated ${name})
  endif()
  add_dependencies(lessons ${name})
  install(TARGETS ${name} DESTINATION bin)

  if(NOT LADDER_SIMULATOR)
    return()
  endif()
  foreach(variant IN LISTS siblings)
    ladder_simulated_program(${name}-${variant} ${variant} ${name}-host ${cuda_sources})
    set_target_properties(${name}-${variant} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
    add_dependencies(${name} ${name}-${variant})
    install(TARGETS ${name}-${variant} DESTINATION libexec)
  endforeach()
  ladder_add_ptx(${name} ${simulated} ${cuda_sources})
endfunction()

# A file's PTX is made again whenever its simulated object is. Linking the program removes the
# whole, so that --profile never counts the code from before an edit.
function(ladder_add_ptx name program)
  set(whole "${PROJECT_BINARY_DIR}/libexec/${name}.ptx")
  set(parts)
  foreach(source IN LISTS ARGN)
    get_filename_component(source "${source}" ABSOLUTE)
    file(RELATIVE_PATH file "${PROJECT_SOURCE_DIR}" "${source}")
    set(part "${PROJECT_BINARY_DIR}/simulated/${file}.ptx")
    get_property(options SOURCE "${source}" PROPERTY COMPILE_OPTIONS)
    ladder_architecture_flag(architecture "${source}")
    list(APPEND options ${architecture})
    add_custom_command(OUTPUT "${part}" VERBATIM
      COMMAND cudasim-for-lessons --ptx ${options} -I. "-I${JANSSON_INCLUDE_DIR}" -o "${part}" "${file}"
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
      DEPENDS "${PROJECT_BINARY_DIR}/simulated/${file}.sim.o"
      COMMENT "Compiling ${file} to PTX")
    list(APPEND parts "${part}")
  endforeach()
  add_custom_command(OUTPUT "${whole}" VERBATIM COMMENT "Joining the PTX of ${name}"
                     COMMAND "${CMAKE_COMMAND}" -E cat ${parts} > "${whole}" DEPENDS ${parts} ${program})
  add_custom_command(TARGET ${program} POST_BUILD COMMAND "${CMAKE_COMMAND}" -E rm -f "${whole}")
  if(LADDER_CUDA OR LADDER_TESTS OR EXISTS "${LADDER_NVCC_LINK}")
    add_custom_target(${name}-ptx ALL DEPENDS "${whole}")
  else()
    add_custom_target(${name}-ptx DEPENDS "${whole}")
  endif()
  add_dependencies(${name}-ptx ${name})
  install(FILES "${whole}" DESTINATION libexec OPTIONAL)
endfunction()

function(ladder_simulated_program target variant host_library)
  ladder_simulate(objects ${variant} ${ARGN})
  add_executable(${target} ${objects})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${target} PRIVATE common-sim ${host_library} cudasim-${variant})
endfunction()

function(ladder_gpu_program target host_library)
  set(sources ${ARGN})
  file(GLOB vendor CONFIGURE_DEPENDS vendor/*.cu)
  get_filename_component(library "${vendor}" NAME_WE)
  if(vendor AND LADDER_HAS_${library})
    list(APPEND sources ${vendor})
  endif()
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE common-gpu ${host_library})

  set(architectures ${CMAKE_CUDA_ARCHITECTURES})
  list(FILTER architectures EXCLUDE REGEX "^[567][0-9](-|$)")
  ladder_add_ptx_rungs(${target} sm_80 "${architectures}")
  if(";${architectures}" MATCHES ";(90|all|native)")
    ladder_add_ptx_rungs(${target} sm_90a 90a-real)
  endif()
endfunction()

function(ladder_add_ptx_rungs target folder architectures)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cu)
  if(sources AND architectures)
    add_library(${target}-${folder} OBJECT ${sources})
    set_target_properties(${target}-${folder} PROPERTIES CUDA_ARCHITECTURES "${architectures}")
    target_include_directories(${target}-${folder} PRIVATE "${PROJECT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE ${target}-${folder})
    add_dependencies(ptx-rungs ${target}-${folder})
  endif()
endfunction()

if(LADDER_CUDA)
  # In this toolkit alone: another one's headers would not compile with it.
  get_filename_component(nvcc_folder "${CMAKE_CUDA_COMPILER}" DIRECTORY)
  set(toolkit_headers NO_DEFAULT_PATH PATH_SUFFIXES cccl
      PATHS ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} "${nvcc_folder}/../include")
  find_path(LADDER_HAS_cublas cublas_v2.h ${toolkit_headers})
  find_path(LADDER_HAS_cub cub/cub.cuh ${toolkit_headers})
endif()

# For a lesson that does not compile for cards without tensor cores. Call it before ladder_lesson().
function(ladder_needs_tensor_cores)
  set(newer ${CMAKE_CUDA_ARCHITECTURES})
  list(FILTER newer EXCLUDE REGEX "^[56][0-9](-|$)")
  if(NOT newer)
    set(newer 70)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${newer} PARENT_SCOPE)
endfunction()
