#include "engine/target.h"

#include <algorithm>
#include <stdexcept>

#include "engine/gl.h"

namespace engine {

struct Target::Objects {
    GlObject framebuffer{GlObject::framebuffer};
    GlObject color{GlObject::renderbuffer};
    GlObject depth{GlObject::renderbuffer};
};

Target::Target(int samples) : objects_{std::make_unique<Objects>()}, samples_{samples} {
    GLint most = 1;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    samples_ = std::min(samples_, most);
}

Target::~Target() = default;

unsigned Target::framebuffer() const {
    return objects_->framebuffer;
}

void Target::bind(int width, int height) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer());
    if (width == width_ && height == height_) return;
    width_ = width;
    height_ = height;
    const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples_ > 1 ? samples_ : 0, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(objects_->color, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(objects_->depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error{"the driver cannot draw a picture of " + std::to_string(width) + " x " +
                                 std::to_string(height) + " pixels"};
    }
}

void Target::copy_to(Target& other, bool with_depth) const {
    other.bind(width_, height_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer());
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_,
                      GL_COLOR_BUFFER_BIT | (with_depth ? GL_DEPTH_BUFFER_BIT : 0), GL_NEAREST);
    other.bind(width_, height_);
}

void Target::show(unsigned destination, const Rect& area, int framebuffer_height) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, destination);
    const int bottom = framebuffer_height - area.y - area.height;
    glBlitFramebuffer(0, 0, width_, height_, area.x, bottom, area.x + area.width, bottom + area.height,
                      GL_COLOR_BUFFER_BIT, width_ == area.width ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, destination);
}

}  // namespace engine
