# The target dist packs the sources into a release tarball.
if(PROJECT_IS_TOP_LEVEL AND NOT TARGET dist)
  add_custom_target(dist VERBATIM COMMAND sh "${PROJECT_SOURCE_DIR}/scripts/dist"
    "${PROJECT_NAME}-${PROJECT_VERSION}" "${PROJECT_BINARY_DIR}")
endif()
