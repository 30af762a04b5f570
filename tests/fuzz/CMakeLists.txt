# test_fuzz runs a few seeded changes through each reader. scripts/fuzz runs libFuzzer on the same code.
navlab_add_tests(fuzz ${CMAKE_CURRENT_SOURCE_DIR})
get_target_property(sources test_fuzz SOURCES)
list(FILTER sources EXCLUDE REGEX "/entry.cpp$")
set_target_properties(test_fuzz PROPERTIES SOURCES "${sources}")

if(NOT NAVLAB_SANITIZE MATCHES "fuzzer-no-link")
    return()
endif()

# Only the readers and what they build on, to save time compiling.
add_library(navlab_fuzzed STATIC readers.cpp ${PROJECT_SOURCE_DIR}/nav/grid/bit_rows.cpp)
navlab_configure(navlab_fuzzed)
foreach(folder core geometry scene mesh io)
    navlab_add_folders(navlab_fuzzed ${PROJECT_SOURCE_DIR}/nav/${folder})
endforeach()
navlab_use_importers(navlab_fuzzed)

foreach(reader text obj gltf scene csv map scen mesh nav)
    add_executable(fuzz_${reader} entry.cpp)
    navlab_configure(fuzz_${reader})
    target_compile_definitions(fuzz_${reader} PRIVATE NAVLAB_READER="${reader}")
    target_link_libraries(fuzz_${reader} PRIVATE navlab_fuzzed -fsanitize=fuzzer)
endforeach()
