#pragma once

// For the engine's own source files: no other header of it shows OpenGL to its users.
#if __has_include(<glad/gl.h>)
#include <glad/gl.h>
#else
#include <glad/glad.h>
#endif

#include <filesystem>
#include <span>
#include <string>
#include <utility>

#include <glm/vec3.hpp>

namespace engine {

using GlFunction = void (*)();
/// Call it once a context is current.
[[nodiscard]] bool load_gl(GlFunction (*find)(const char*));

/// Owns one OpenGL object.
class GlObject {
public:
    enum Kind : std::uint8_t { buffer, vertex_array, texture, renderbuffer, framebuffer, program };

    explicit GlObject(Kind kind);
    ~GlObject();
    GlObject(GlObject&& other) noexcept : kind_{other.kind_}, id_{std::exchange(other.id_, 0)} {}
    GlObject& operator=(GlObject&&) = delete;

    operator GLuint() const { return id_; }

private:
    Kind kind_;
    GLuint id_ = 0;
};

/// Shaders read from files. Each is preceded by common.glsl, and a fragment shader also by light.glsl.
class Program {
public:
    /// Throws std::runtime_error with the compiler's message.
    Program(const std::filesystem::path& folder, std::initializer_list<const char*> files);

    void use() const { glUseProgram(object_); }
    void set(const char* name, const glm::vec3& value) const;
    void set(const char* name, float value) const;

private:
    GlObject object_{GlObject::program};
};

/// Describes one input of a vertex shader, in the bound vertex array and buffer. Bytes become fractions.
void describe_input(GLuint location, GLint count, GLenum type, std::size_t stride, std::size_t offset,
                    bool per_instance = false);

template <class Item>
void upload(GLenum target, GLuint buffer, std::span<const Item> items, GLenum usage = GL_STATIC_DRAW) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

inline void set_enabled(GLenum feature, bool enabled) {
    if (enabled) return glEnable(feature);
    glDisable(feature);
}

}  // namespace engine
