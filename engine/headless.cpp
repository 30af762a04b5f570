#include "engine/headless.h"

#include <array>
#include <stdexcept>

#include "engine/gl.h"

#ifdef NAVLAB_HAS_EGL
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace engine {

HeadlessContext::HeadlessContext() {
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (!display_ || !eglInitialize(display_, nullptr, nullptr)) {
        display_ = eglGetDisplay(EGL_DEFAULT_DISPLAY);  // Drivers other than Mesa.
        if (!display_ || !eglInitialize(display_, nullptr, nullptr)) {
            throw std::runtime_error{"EGL found no driver; on Debian, install libegl-mesa0 and libgl1-mesa-dri"};
        }
    }
    constexpr auto attributes =
        std::to_array<EGLint>({EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                               EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE});
    eglBindAPI(EGL_OPENGL_API);
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (!context_ || !eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) ||
        !load_gl(eglGetProcAddress)) {
        eglTerminate(display_);
        throw std::runtime_error{"the EGL driver offers no OpenGL 3.3 context without a window"};
    }
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

}  // namespace engine

#else

namespace engine {

HeadlessContext::HeadlessContext() {
    throw std::runtime_error{"this build has no EGL, so it draws only in a window; use View > Save screenshot"};
}

HeadlessContext::~HeadlessContext() = default;

}  // namespace engine

#endif
