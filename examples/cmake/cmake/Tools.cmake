# Settings and targets for daily work.

option(MYPROJ_SANITIZE "Check the host code with AddressSanitizer and UBSan" OFF)
if(MYPROJ_SANITIZE)
  set(flags -fsanitize=address)
  if(NOT MSVC)
    list(APPEND flags -g -fsanitize=undefined -fno-sanitize-recover=all)
    add_link_options("$<HOST_LINK:${flags}>")
  endif()
  list(TRANSFORM flags PREPEND "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>")
  add_compile_options(${flags})
  add_compile_definitions(USE_SANITIZERS)
endif()

option(MYPROJ_CCACHE "Compile through ccache" OFF)
if(MYPROJ_CCACHE)
  find_program(CCACHE ccache)
  if(NOT CCACHE)
    message(FATAL_ERROR "ccache not found. Install it, or use -DMYPROJ_CCACHE=OFF.")
  endif()
  foreach(language C CXX CUDA)
    set(CMAKE_${language}_COMPILER_LAUNCHER "${CCACHE}")
  endforeach()
endif()

# A larger project that includes this one may have targets of these names.
if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(format sh "${PROJECT_SOURCE_DIR}/scripts/format" VERBATIM)
  find_program(COMPUTE_SANITIZER compute-sanitizer HINTS "${CUDAToolkit_BIN_DIR}")
  if(COMPUTE_SANITIZER)
    add_custom_target(memcheck)
  else()
    add_custom_target(memcheck VERBATIM
      COMMAND "${CMAKE_COMMAND}" -E echo "compute-sanitizer not found. It comes with the CUDA toolkit."
      COMMAND "${CMAKE_COMMAND}" -E false)
  endif()
endif()

function(add_to_memcheck test)
  if(PROJECT_IS_TOP_LEVEL AND COMPUTE_SANITIZER)
    add_dependencies(memcheck ${test})
    add_custom_command(TARGET memcheck POST_BUILD VERBATIM COMMAND "${CMAKE_COMMAND}" -E env REQUIRE_GPU=1
      "${COMPUTE_SANITIZER}" --error-exitcode 1 --require-cuda-init no --report-api-errors no "$<TARGET_FILE:${test}>")
  endif()
endfunction()
