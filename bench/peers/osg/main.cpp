// osg-peer flat|tree SCENE PICTURE.ppm: times OpenSceneGraph on a field and prints a line of JSON.
#include "graph.hpp"

#include <osg/Version>
#include <osgViewer/Viewer>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <chrono>
#include <print>
#include <string_view>

namespace {

double now_ms() {
    const auto time = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double, std::milli>(time).count();
}

// Makes a compatibility context current on a pbuffer of EGL's first device, which needs no display.
void open_context(const Field &field) {
    const auto query =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT device = nullptr;
    EGLint found = 0;
    if (!query || !query(1, &device, &found) || !found) throw std::runtime_error("no EGL device");
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    // clang-format off
    const EGLint wishes[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8,
                             EGL_DEPTH_SIZE, 24, EGL_NONE};
    // clang-format on
    const EGLint size[] = {EGL_WIDTH, EGLint(field.width), EGL_HEIGHT, EGLint(field.height),
                           EGL_NONE};
    EGLConfig config = nullptr;
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display, wishes, &config, 1, &found) || !found) {
        throw std::runtime_error("the EGL device has no OpenGL pbuffer");
    }
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, nullptr);
    if (!eglMakeCurrent(display, surface, surface, context)) {
        throw std::runtime_error("cannot make an OpenGL context");
    }
}

void set_up(osgViewer::Viewer &viewer, const Field &field, osg::Group *root) {
    viewer.setUpViewerAsEmbeddedInWindow(0, 0, int(field.width), int(field.height));
    viewer.setLightingMode(osg::View::NO_LIGHT);
    osg::Camera *camera = viewer.getCamera();
    camera->setClearColor({0, 0, 0, 1});
    camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_SIDES_CULLING);
    camera->setProjectionMatrixAsPerspective(field.fov_degrees, double(field.width) / field.height,
                                             field.near_plane, field.far_plane);
    viewer.setSceneData(root);
    viewer.realize();
}

void draw(osgViewer::Viewer &viewer, const Field &field, const Graph &graph, uint32_t frame) {
    graph.raise_movers(frame % 2 ? -field.step : field.step);
    viewer.getCamera()->setViewMatrix(
        osg::Matrix::rotate(-osg::DegreesToRadians(double(frame)), osg::Y_AXIS));
    viewer.frame();
    glFlush();
}

void save_picture(const Field &field, const char *path) {
    const size_t row = 3uz * field.width;
    std::vector<char> pixels(row * field.height);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, int(field.width), int(field.height), GL_RGB, GL_UNSIGNED_BYTE,
                 pixels.data());
    std::ofstream file(path, std::ios::binary);
    std::print(file, "P6\n{} {}\n255\n", field.width, field.height);
    for (const auto line : pixels | std::views::chunk(row) | std::views::reverse) {
        file << std::string_view(line);
    }
    if (!file.flush()) throw std::runtime_error(std::format("cannot write {}", path));
}

void run(bool as_tree, const char *scene_path, const char *picture_path) {
    const Field field = read_field(scene_path);
    open_context(field);
    const Graph graph(field, as_tree);
    osgViewer::Viewer viewer;
    set_up(viewer, field, graph.top());

    uint32_t frame = 0;
    // Draws up to `most` frames, for as long as the field allows, and waits for the GPU.
    const auto time_frames = [&](uint32_t most) {
        const uint32_t first = frame;
        const double start = now_ms();
        do {
            draw(viewer, field, graph, frame++);
        } while (frame - first < most &&
                 (frame - first < 3 || now_ms() - start < 1e3 * field.seconds));
        glFinish();
        return std::pair(frame - first, now_ms() - start);
    };
    time_frames(1);
    time_frames(30);
    const auto [frames, elapsed_ms] = time_frames(field.frames);
    draw(viewer, field, graph, 0);
    save_picture(field, picture_path);
    std::println(R"({{"adapter": "{}", "version": "{}", "frames": {}, "frame_ms": {:g}}})",
                 reinterpret_cast<const char *>(glGetString(GL_RENDERER)), osgGetVersion(), frames,
                 elapsed_ms / frames);
    std::fflush(stdout);
    std::_Exit(0); // Unlinking a million parents from one geometry takes quadratic time.
}

} // namespace

int main(int argc, char **argv) {
    try {
        const std::string_view mode = argc == 4 ? argv[1] : "";
        if (mode != "flat" && mode != "tree") {
            throw std::runtime_error("usage: osg-peer flat|tree SCENE PICTURE.ppm");
        }
        run(mode == "tree", argv[2], argv[3]);
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
