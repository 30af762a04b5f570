// living_world LEVEL OUT.nav: bakes a level, saves it, blocks a doorway, and walks a crowd through when it is clear.
#include <cstdio>

#include <navlab/navlab.h>

int main(int count, char** arguments) try {
    if (count != 3) throw navlab::Error{"usage: living_world LEVEL OUT.nav"};
    navlab::World world{navlab::Level::load(arguments[1])};
    world.mesh().save(arguments[2]);

    const navlab::Id crate = world.add_obstacle({.center = {6, 1, 4}, .size = {2, 2, 2}});
    const bool open = world.update().route({1, 0, 1}, {11, 0, 1}).status == navlab::Status::reached;
    std::printf("with the crate, the way is %s\n", open ? "open" : "blocked");
    world.remove(crate);

    navlab::Crowd crowd{world.update()};
    for (const double z : {1, 3, 5, 7}) crowd.set_goal(crowd.add({1, 0, z}), {11, 0, z});
    int arrived = 0;
    for (double seconds = 0; seconds < 30; seconds += navlab::Crowd::step_seconds) {
        for (const navlab::Event& event : crowd.step()) arrived += event.kind == navlab::EventKind::arrived ? 1 : 0;
    }
    std::printf("%d agents arrived\n", arrived);
} catch (const navlab::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
