# These drive the whole interface, which needs ImGui but no window.
if(TARGET navlab_ui)
    navlab_add_tests(stress . navlab_ui)
endif()
