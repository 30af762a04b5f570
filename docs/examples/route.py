"""python3 route.py LIBRARY FILE.nav: prints a route, through the C interface in libnavlab.so or navlab.dll."""

import ctypes
import sys
from ctypes import byref, c_double, c_int32, c_size_t, c_uint32, c_uint64


class Vec3(ctypes.Structure):
    _fields_ = (("x", c_double), ("y", c_double), ("z", c_double))


class RouteInfo(ctypes.Structure):
    _fields_ = (
        ("status", c_int32),
        ("optimal", c_int32),
        ("length", c_double),
        ("cost", c_double),
        ("point_count", c_size_t),
    )


class RoutePoint(ctypes.Structure):
    _fields_ = (("position", Vec3), ("link", c_int32), ("link_index", c_uint32))


navlab = ctypes.CDLL(sys.argv[1])
navlab.navlab_last_error.restype = ctypes.c_char_p


def check(code: int) -> None:
    if code != 0:
        sys.exit(navlab.navlab_last_error().decode(errors="replace"))


mesh, route, default_query, info, count = c_uint64(), c_uint64(), c_uint64(0), RouteInfo(), c_size_t()
check(navlab.navlab_mesh_load(sys.argv[2].encode(), byref(mesh)))
check(navlab.navlab_find_route(mesh, default_query, Vec3(1, 0, 1), Vec3(11, 0, 1), byref(route)))
check(navlab.navlab_route_get(route, byref(info)))
print(f"{'reached' if info.status == 0 else 'not reached'}: {info.length:.1f} m")

points = (RoutePoint * info.point_count)()
check(navlab.navlab_route_points(route, points, c_size_t(len(points)), byref(count)))
for point in points:
    print(f"{point.position.x:.2f} {point.position.y:.2f} {point.position.z:.2f}")
check(navlab.navlab_release(route))
check(navlab.navlab_release(mesh))
