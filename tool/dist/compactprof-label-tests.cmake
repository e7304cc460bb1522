# CTest reads this before a directory's tests, for compactprof_label_tests().  Tests that are
# discovered, as by gtest_discover_tests(), exist only then, so add_test() itself has to label them.

if(NOT COMMAND _add_test)
  function(add_test name)
    # Each argument is passed on by reference, since a list would split it at its semicolons.
    set(arguments "")
    math(EXPR last "${ARGC} - 1")
    foreach(position RANGE ${last})
      string(APPEND arguments " \"\${ARGV${position}}\"")
    endforeach()
    cmake_language(EVAL CODE "_add_test(${arguments})")
    if(_compactprof_is_labelling)
      string(REPLACE ";" "\\;" label "${name}")
      set_tests_properties("${name}" PROPERTIES ENVIRONMENT "COMPACTPROF_LABEL=${label}")
    endif()
  endfunction()
endif()
set(_compactprof_is_labelling TRUE)
