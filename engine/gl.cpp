#include "engine/gl.h"

#include <array>
#include <fstream>
#include <stdexcept>

namespace engine {
namespace {

std::string shader_text(const std::filesystem::path& file) {
    std::ifstream stream{file, std::ios::binary};
    if (!stream) throw std::runtime_error{"the shader " + file.string() + " is missing"};
    return {std::istreambuf_iterator<char>{stream}, {}};
}

void attach_shader(GLuint program, const std::filesystem::path& file) {
    const GLenum stage = file.extension() == ".vert"   ? GL_VERTEX_SHADER
                         : file.extension() == ".geom" ? GL_GEOMETRY_SHADER
                                                       : GL_FRAGMENT_SHADER;
    std::string source = "#version 330 core\n" + shader_text(file.parent_path() / "common.glsl");
    if (stage == GL_FRAGMENT_SHADER) source += shader_text(file.parent_path() / "light.glsl");
    source += "#line 1\n" + shader_text(file);

    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    std::array<char, 2048> log{};
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (!compiled) throw std::runtime_error{file.string() + " does not compile: " + log.data()};
}

}  // namespace

bool load_gl(GlFunction (*find)(const char*)) {
#ifdef GLAD_GENERATOR_VERSION
    return gladLoadGL(find) != 0;
#else
    return gladLoadGLLoader(reinterpret_cast<GLADloadproc>(reinterpret_cast<GlFunction>(find))) != 0;
#endif
}

GlObject::GlObject(Kind kind) : kind_{kind} {
    switch (kind) {
        case buffer:
            glGenBuffers(1, &id_);
            break;
        case vertex_array:
            glGenVertexArrays(1, &id_);
            break;
        case texture:
            glGenTextures(1, &id_);
            break;
        case renderbuffer:
            glGenRenderbuffers(1, &id_);
            break;
        case framebuffer:
            glGenFramebuffers(1, &id_);
            break;
        case program:
            id_ = glCreateProgram();
            break;
    }
}

GlObject::~GlObject() {
    switch (kind_) {
        case buffer:
            glDeleteBuffers(1, &id_);
            break;
        case vertex_array:
            glDeleteVertexArrays(1, &id_);
            break;
        case texture:
            glDeleteTextures(1, &id_);
            break;
        case renderbuffer:
            glDeleteRenderbuffers(1, &id_);
            break;
        case framebuffer:
            glDeleteFramebuffers(1, &id_);
            break;
        case program:
            glDeleteProgram(id_);
            break;
    }
}

Program::Program(const std::filesystem::path& folder, std::initializer_list<const char*> files) {
    for (const char* file : files) attach_shader(object_, folder / file);
    glLinkProgram(object_);
    GLint linked = 0;
    glGetProgramiv(object_, GL_LINK_STATUS, &linked);
    if (!linked) {
        std::array<char, 2048> log{};
        glGetProgramInfoLog(object_, log.size(), nullptr, log.data());
        throw std::runtime_error{std::string{*files.begin()} + " does not link: " + log.data()};
    }
    glUniformBlockBinding(object_, glGetUniformBlockIndex(object_, "Pass"), 0);
}

void Program::set(const char* name, const glm::vec3& value) const {
    glUniform3f(glGetUniformLocation(object_, name), value.x, value.y, value.z);
}

void Program::set(const char* name, float value) const {
    glUniform1f(glGetUniformLocation(object_, name), value);
}

void describe_input(GLuint location, GLint count, GLenum type, std::size_t stride, std::size_t offset,
                    bool per_instance) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, static_cast<GLsizei>(stride),
                          reinterpret_cast<const void*>(offset));
    glVertexAttribDivisor(location, per_instance ? 1 : 0);
}

}  // namespace engine
