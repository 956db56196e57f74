# Stops a build whose source list is damaged, or that would overwrite a file of yours.

# Where there is no sh, as on Windows, the checks are left out.
function(run_guard)
  execute_process(COMMAND sh "${PROJECT_SOURCE_DIR}/scripts/guard" ${ARGN}
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" RESULT_VARIABLE status)
  if(status EQUAL 1)
    message(FATAL_ERROR "Put right what is named above, then configure again.")
  endif()
endfunction()

function(guard_listed_files)
  set(outputs Makefile ${PROJECT_NAME})
  set(patterns ${SOURCES} ${PROGRAMS} ${TESTS})
  foreach(program IN LISTS PROGRAMS TESTS)
    cmake_path(GET program STEM LAST_ONLY name)
    list(APPEND outputs "${name}" "tests/${name}")
    list(APPEND patterns ${${program}_SOURCES})
  endforeach()
  run_guard(outputs ${outputs})

  # When a source comes or goes, the next build configures again, and so checks the list again.
  list(TRANSFORM patterns REPLACE "[^/]*(\\.[^./]*)$" "*\\1")
  list(REMOVE_DUPLICATES patterns)
  if(patterns)
    file(GLOB unused CONFIGURE_DEPENDS ${patterns})
  endif()
endfunction()
