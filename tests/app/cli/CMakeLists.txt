# These run the real program through a POSIX shell.
if(TARGET navtool AND UNIX)
    navlab_add_tests(cli ${CMAKE_CURRENT_SOURCE_DIR})
    add_dependencies(test_cli navtool)
    set_source_files_properties(navtool.cpp PROPERTIES COMPILE_DEFINITIONS NAVTOOL_FILE="$<TARGET_FILE:navtool>")
endif()
