if(TARGET navtool AND UNIX)
    add_test(NAME Shards.GnuParallelSpreadsABake
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/with_parallel $<TARGET_FILE:navtool> ${PROJECT_SOURCE_DIR}/assets/keep.json)
    set_tests_properties(Shards.GnuParallelSpreadsABake PROPERTIES LABELS shards SKIP_RETURN_CODE 77 TIMEOUT 120)
endif()
