if(TARGET navlab_engine)
    navlab_add_tests(engine . navlab_engine)
endif()
