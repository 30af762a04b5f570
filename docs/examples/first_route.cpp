// first_route FILE.nav: prints the shortest way across a baked mesh.
#include <cstdio>

#include <navlab/navlab.h>

int main(int, char** arguments) {
    const navlab::Mesh mesh = navlab::Mesh::load(arguments[1]);
    const navlab::Route route = mesh.route({1, 0, 1}, {11, 0, 1});
    for (const navlab::Vec3& point : route.points) std::printf("%.2f %.2f %.2f\n", point.x, point.y, point.z);
    return route.status == navlab::Status::reached ? 0 : 1;
}
