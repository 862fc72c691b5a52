# Run at every build, so that --version names the commit that was built.
execute_process(COMMAND git -C "${SOURCE}" describe --always --dirty=.modified --exclude=*
                OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT commit)
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT "${HEADER}" CONTENT "#define LADDER_VERSION \"${VERSION}+${commit}\"\n")
