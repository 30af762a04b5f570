# These start an X server of their own, and work the real window with xdotool.
if(TARGET navlab_ui AND UNIX AND NOT APPLE)
    navlab_add_tests(window . navlab_ui)
    add_dependencies(test_window navlab)
endif()
