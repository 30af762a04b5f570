navlab_add_tests(structure ${CMAKE_CURRENT_SOURCE_DIR})
