cmake_minimum_required(VERSION 4.4)
project(sample C)
enable_testing()

add_library(parser STATIC static.c)
add_library(engine SHARED shared.c)
add_executable(app app.c)
target_link_libraries(app PRIVATE parser engine)
add_test(NAME smoke COMMAND app)

# The test copies this from the manual.
include(recipe.cmake)
