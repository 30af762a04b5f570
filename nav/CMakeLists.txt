find_package(glm REQUIRED)
find_package(Threads REQUIRED)

add_library(navlab_nav STATIC)
add_library(navlab::nav ALIAS navlab_nav)
navlab_configure(navlab_nav)
navlab_add_folders(navlab_nav core geometry search scene voxel grid mesh bake query waypoint world agent diagnose io draw)
set_target_properties(navlab_nav PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_link_libraries(navlab_nav PUBLIC $<BUILD_INTERFACE:glm::glm> Threads::Threads)
