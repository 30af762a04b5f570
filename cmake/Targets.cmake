# What every target of the project has in common.

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    find_program(NAVLAB_CCACHE ccache)
    if(NAVLAB_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        # Relative paths let several checkouts share one cache.
        set(CMAKE_CXX_COMPILER_LAUNCHER
            env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${NAVLAB_CCACHE})
    endif()
endif()

# Sets the language, include root, warnings and sanitizers of a target.
function(navlab_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
        return()
    endif()
    # Fused multiply-adds would make results differ between processors.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    if(NAVLAB_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(NAVLAB_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${NAVLAB_SANITIZE} -fno-sanitize-recover=all
            -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
        target_link_options(${target} PUBLIC -fsanitize=${NAVLAB_SANITIZE})
    endif()
endfunction()

# Adds every .cpp file under the given folders to a target. Each folder is one group of a unity build.
function(navlab_add_folders target)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        target_sources(${target} PRIVATE ${sources})
        foreach(source IN LISTS sources)
            cmake_path(GET source PARENT_PATH parent)
            file(RELATIVE_PATH group ${PROJECT_SOURCE_DIR} ${parent})
            string(MAKE_C_IDENTIFIER ${group} group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endforeach()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()
