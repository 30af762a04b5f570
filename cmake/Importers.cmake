# tinyobjloader and tinygltf come as libraries on Debian, and as bare headers elsewhere. Where there is no library,
# the header's own implementation is compiled in. NAVLAB_PACKAGES lists what the installed package must find again.

function(navlab_compile_header target header preamble)
    string(MAKE_C_IDENTIFIER NAVLAB_${header}_DIR folder)
    find_path(${folder} ${header} REQUIRED)
    set(source ${PROJECT_BINARY_DIR}/generated/${header}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "${preamble}\n#include <${header}>\n")
    target_sources(${target} PRIVATE ${source})
    target_include_directories(${target} SYSTEM PRIVATE ${${folder}})
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

function(navlab_use_importers target)
    set(packages "")
    find_package(tinyobjloader CONFIG QUIET)
    if(TARGET tinyobjloader::tinyobjloader)
        target_link_libraries(${target} PRIVATE tinyobjloader::tinyobjloader)
        list(APPEND packages tinyobjloader)
    else()
        navlab_compile_header(${target} tiny_obj_loader.h "#define TINYOBJLOADER_IMPLEMENTATION")
    endif()

    find_package(TinyGLTF CONFIG QUIET)
    if(TARGET TinyGLTF::TinyGLTF)
        target_link_libraries(${target} PRIVATE TinyGLTF::TinyGLTF)
        list(APPEND packages TinyGLTF)
    else()
        navlab_compile_header(${target} tiny_gltf.h "#include <nlohmann/json.hpp>\n#define TINYGLTF_IMPLEMENTATION")
        target_compile_definitions(${target} PRIVATE
            TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_NO_INCLUDE_JSON)
    endif()
    set_property(GLOBAL PROPERTY NAVLAB_PACKAGES ${packages})
endfunction()
