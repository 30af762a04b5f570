if(NOT TARGET navlab_app)
    return()
endif()

# Each folder becomes the program test_FOLDER, unless it brings its own CMakeLists.txt.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    elseif(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
        navlab_add_tests(${folder} ${folder} navlab_app)
    endif()
endforeach()
