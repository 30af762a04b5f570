find_package(glm REQUIRED)
find_package(Threads REQUIRED)

add_library(navlab_nav STATIC)
add_library(navlab::nav ALIAS navlab_nav)
navlab_configure(navlab_nav)
navlab_add_folders(navlab_nav core geometry search scene voxel grid mesh bake query waypoint world agent diagnose io draw)
set_target_properties(navlab_nav PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_link_libraries(navlab_nav PUBLIC $<BUILD_INTERFACE:glm::glm> Threads::Threads)

find_package(nlohmann_json REQUIRED)
target_link_libraries(navlab_nav PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
include(${PROJECT_SOURCE_DIR}/cmake/Importers.cmake)
navlab_use_importers(navlab_nav)
# The system's headers define macros, such as `near` and `far`, that must not reach other files.
set_source_files_properties(io/platform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
