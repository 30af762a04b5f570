if(TARGET navlab_ui)
    navlab_add_tests(shell . navlab_ui)
endif()
