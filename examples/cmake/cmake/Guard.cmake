# Stops CMake at a damaged source list or a file of yours that is in the way.

# Where there is no sh, as on Windows, the checks are left out.
function(run_guard)
  execute_process(COMMAND sh "${PROJECT_SOURCE_DIR}/scripts/guard-build" ${ARGN}
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" RESULT_VARIABLE status ERROR_VARIABLE said)
  if(status EQUAL 1)
    message(FATAL_ERROR " ${said}")
  elseif(status EQUAL 0 AND said)
    message("${said}")
  endif()
endfunction()

function(guard_listed_files)
  set(programs "")
  set(patterns ${SOURCES} ${PROGRAMS} ${TESTS})
  foreach(program IN LISTS PROGRAMS)
    cmake_path(GET program STEM LAST_ONLY name)
    string(REGEX REPLACE "^main$" "${PROJECT_NAME}" name "${name}")
    list(APPEND programs "${name}")
    list(APPEND patterns ${${program}_SOURCES})
  endforeach()
  list(TRANSFORM TESTS REPLACE "^(.*/)?([^/]*)\\.[^./]*$" "tests/\\2")
  if(CMAKE_GENERATOR MATCHES Ninja)
    run_guard(outputs build.ninja ${programs} ${TESTS})
  else()
    run_guard(outputs Makefile ${programs} ${TESTS})
  endif()

  if(PROJECT_IS_TOP_LEVEL OR MYPROJ_INSTALL)
    include(GNUInstallDirs)
    install(CODE "
      get_filename_component(bin [[${CMAKE_INSTALL_BINDIR}]] ABSOLUTE BASE_DIR \"\${CMAKE_INSTALL_PREFIX}/\")
      execute_process(COMMAND sh [[${PROJECT_SOURCE_DIR}/scripts/guard-build]] outputs myproj ${INSTALLED}
        WORKING_DIRECTORY \"\$ENV{DESTDIR}\${bin}\" RESULT_VARIABLE status)
      if(status EQUAL 1)
        message(FATAL_ERROR \"Nothing was installed.\")
      endif()")
  endif()

  # When a source comes or goes, the next build configures again, and so checks the list again.
  list(TRANSFORM patterns REPLACE "[^/]*(\\.[^./]*)$" "*\\1")
  list(REMOVE_DUPLICATES patterns)
  if(patterns)
    file(GLOB unused CONFIGURE_DEPENDS ${patterns})
  endif()
endfunction()
