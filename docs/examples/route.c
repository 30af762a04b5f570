/* route LEVEL: bakes a level and prints a route, through the C interface. */
#include <navlab/navlab_c.h>
#include <stdio.h>
#include <stdlib.h>

static void check(int code) {
    if (code == NAVLAB_OK) return;
    fprintf(stderr, "%s\n", navlab_last_error());
    exit(2);
}

int main(int count, char** arguments) {
    const navlab_vec3 start = {1, 0, 1}, goal = {11, 0, 1};
    navlab_level level;
    navlab_mesh mesh;
    navlab_route route;
    navlab_route_info info;

    check(navlab_level_load(count > 1 ? arguments[1] : NULL, 0, 0, &level));
    check(navlab_level_set(level, "radius", 0.3));
    check(navlab_bake(level, &mesh));
    check(navlab_find_route(mesh, 0, start, goal, &route));
    check(navlab_route_get(route, &info));
    printf("%s: %.1f m\n", info.status == NAVLAB_ROUTE_REACHED ? "reached" : "not reached", info.length);

    navlab_route_point* points = calloc(info.point_count, sizeof *points);
    check(navlab_route_points(route, points, info.point_count, &info.point_count));
    for (size_t i = 0; i < info.point_count; ++i) {
        printf("%.2f %.2f %.2f\n", points[i].position.x, points[i].position.y, points[i].position.z);
    }
    free(points);
    navlab_release(route);
    navlab_release(mesh);
    navlab_release(level);
    return 0;
}
