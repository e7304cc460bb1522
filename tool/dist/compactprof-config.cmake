# find_package(compactprof) provides compactprof_instrument(), compactprof_label_tests(), and the
# imported targets compactprof::compactprof and compactprof::headers.  build-systems.md shows them.

if(CMAKE_VERSION VERSION_LESS 4.4)
  set(compactprof_NOT_FOUND_MESSAGE "compactprof needs CMake 4.4, and this is ${CMAKE_VERSION}")
  set(compactprof_FOUND FALSE)
  return()
endif()

set(COMPACTPROF_MODE off CACHE STRING
  "What compactprof_instrument() builds for: off, coverage, generate or use")
set_property(CACHE COMPACTPROF_MODE PROPERTY STRINGS off coverage generate use)

if(NOT TARGET compactprof::compactprof)
  get_filename_component(_compactprof_tool "${CMAKE_CURRENT_LIST_DIR}/../../../bin/compactprof"
    ABSOLUTE)
  add_executable(compactprof::compactprof IMPORTED)
  set_target_properties(compactprof::compactprof PROPERTIES
    IMPORTED_LOCATION "${_compactprof_tool}")
  unset(_compactprof_tool)
  get_filename_component(_compactprof_headers "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
  add_library(compactprof::headers INTERFACE IMPORTED)
  set_target_properties(compactprof::headers PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_compactprof_headers}")
  unset(_compactprof_headers)
endif()

# The plugin must match the compiler, so the tool is asked for the flag.
function(_compactprof_plugin_flag result)
  foreach(language C CXX Fortran)
    if(CMAKE_${language}_COMPILER_ID STREQUAL "GNU")
      get_target_property(tool compactprof::compactprof IMPORTED_LOCATION)
      string(STRIP "${CMAKE_${language}_COMPILER} ${CMAKE_${language}_COMPILER_ARG1}" compiler)
      execute_process(COMMAND "${tool}" flags --cc "${compiler}"
        OUTPUT_VARIABLE flag OUTPUT_STRIP_TRAILING_WHITESPACE
        ERROR_VARIABLE reason RESULT_VARIABLE status)
      if(NOT status EQUAL 0)
        message(FATAL_ERROR "${tool} flags failed (${status}): ${reason}")
      endif()
      set(${result} "${flag}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "compactprof needs GCC: choose it with CC and CXX, "
    "or configure with -DCOMPACTPROF_MODE=off")
endfunction()

# compactprof_instrument(<target>...)
function(compactprof_instrument)
  string(TOLOWER "${COMPACTPROF_MODE}" mode)
  if(mode STREQUAL "off")
    return()
  elseif(mode STREQUAL "use")
    set(flags -fprofile-use)
  elseif(mode STREQUAL "generate")
    set(flags -fprofile-generate)
  elseif(mode STREQUAL "coverage")
    set(flags --coverage)
  else()
    message(FATAL_ERROR
      "COMPACTPROF_MODE is '${COMPACTPROF_MODE}': it must be off, coverage, generate or use")
  endif()
  # With -fprofile-use, the plugin only warns of runs that were never converted.
  _compactprof_plugin_flag(plugin)
  list(APPEND flags "${plugin}")

  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX,Fortran>:${flags}>")
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
      # Its code is linked, and under LTO compiled, by whatever uses it.  Unlike link options,
      # link items get there through private dependencies too.
      set_property(TARGET ${target} APPEND PROPERTY
        INTERFACE_LINK_LIBRARIES "$<BUILD_INTERFACE:${flags}>")
    else()
      target_link_options(${target} PRIVATE ${flags})
    endif()
  endforeach()
endfunction()

# Gives each test that this directory has added so far its own name as COMPACTPROF_LABEL,
# and likewise those that it will discover.
function(compactprof_label_tests)
  get_directory_property(tests TESTS)
  foreach(test IN LISTS tests)
    set_property(TEST "${test}" APPEND PROPERTY ENVIRONMENT "COMPACTPROF_LABEL=${test}")
  endforeach()

  get_directory_property(scripts TEST_INCLUDE_FILES)
  if(scripts)
    set(stop "${CMAKE_CURRENT_BINARY_DIR}/compactprof-stop-labelling.cmake")
    file(WRITE "${stop}" "set(_compactprof_is_labelling FALSE)\n")
    set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES
      "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compactprof-label-tests.cmake" ${scripts} "${stop}")
  endif()
endfunction()
