// navlab's C++ interface: load or bake a navigation mesh, find routes, edit the world, and move crowds.
//
// Meters, seconds and degrees; Y is up. Bad input throws `navlab::Error` and changes nothing. An unreachable goal is
// an answer, not an error. Later 1.x versions only add to this header, and add fields and enumerators at the end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace navlab {

/// `what()` names the cause and, where there is one, the remedy.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Such as "1.0.0".
[[nodiscard]] const char* version();

struct Vec3 {
    double x = 0, y = 0, z = 0;
    bool operator==(const Vec3&) const = default;
};

/// Names a prop, a request or an agent. It is never 0, and a stale one never names another.
using Id = std::uint64_t;

/// The flag of a shut door. The other 31 bits of any `flags` are the game's.
inline constexpr std::uint32_t flag_shut = 1;

/// Where parallel work runs. Implement it to use a game's own threads. No result depends on their number.
class Jobs {
public:
    virtual ~Jobs() = default;
    [[nodiscard]] virtual std::size_t worker_count() const = 0;
    /// Calls `work`, which never throws, for each index below `count`, and returns when all calls have. `worker` is
    /// below `worker_count()`, and no two of these calls have the same one at the same time.
    virtual void for_each(std::size_t count,
                          const std::function<void(std::size_t index, std::size_t worker)>& work) = 0;
};

/// A pool of `threads` threads, the caller's among them. 0 means one per core.
[[nodiscard]] std::shared_ptr<Jobs> make_jobs(std::size_t threads = 0);

struct Settings {
    double radius = 0.3, height = 1.8, climb = 0.4, slope = 45;  ///< Of the agent.
    double max_drop = 0, max_jump = 0;                           ///< Above 0, links are generated.
    double cell = 0.2, cell_height = 0.1;
    int tile = 64;            ///< Cells.
    double min_island = 0.5;  ///< Square meters.
};

enum class Shape { box, cylinder };

struct Volume {
    Vec3 center;
    Vec3 size{1, 1, 1};  ///< Full extents. A cylinder's diameter is `size.x`.
    double yaw = 0;
    Shape shape = Shape::box;
};

struct Area {
    std::string name;
    Volume volume;
    double cost = 1;  ///< Multiplies distance.
    std::uint32_t flags = 0;
    bool door = false;  ///< While it is shut, agents keep their radius from it.
};

enum class LinkKind { jump, drop, ladder, lift, door, teleport };

struct Link {
    Vec3 from, to;
    bool two_way = true;
    std::optional<double> cost{};  ///< Its length unless given.
    LinkKind kind = LinkKind::jump;
    std::uint32_t flags = 0;
};

struct Filter {
    std::vector<std::pair<std::string, double>> costs{};  ///< Replace those of the areas with these names.
    std::uint32_t excluded_flags = flag_shut;
};

struct RouteOptions {
    std::string algorithm{};  ///< "shortest" unless given; "fast", "astar", "dijkstra", "greedy", "bfs" or "dfs".
    Filter filter{};
    double snap_distance = 2;       ///< An end farther than this from the mesh is `off_map`.
    std::size_t budget = SIZE_MAX;  ///< Nodes that may be expanded.
    bool smooth = false;            ///< Gives the curve that an agent walks, sampled, in place of the corners.
};

enum class Status { reached, unreachable, off_map, out_of_budget };

struct Route {
    struct Point : Vec3 {
        std::optional<LinkKind> link{};  ///< Set where the way to the next point is a link.
        std::size_t link_index = 0;      ///< Among the mesh's links; generated ones follow those.
    };
    Status status = Status::off_map;
    std::vector<Point> points;  ///< Toward an unreachable goal, they lead to the nearest reachable spot.
    double length = 0, cost = 0;
    bool optimal = false;
};

struct Access;  // The library's own way into the classes below.

/// A navigation mesh at one moment. It never changes, a copy is cheap, and any number of threads may query it.
/// A program that only loads and queries meshes links neither the baker nor the importers.
class Mesh {
public:
    [[nodiscard]] static Mesh load(const std::filesystem::path& nav_file);
    [[nodiscard]] static Mesh from_bytes(std::string_view bytes);
    /// If it fails, an earlier file of that name stays whole.
    void save(const std::filesystem::path& nav_file) const;
    [[nodiscard]] std::string to_bytes() const;

    [[nodiscard]] Route route(const Vec3& start, const Vec3& goal, const RouteOptions& options = {}) const;
    /// In constant time, with all doors open.
    [[nodiscard]] bool connected(const Vec3& start, const Vec3& goal) const;
    /// On the ground. The queries below start from this point for `from`, and give nothing if there is none.
    [[nodiscard]] std::optional<Vec3> nearest(const Vec3& point, double reach = 2, const Filter& filter = {}) const;

    struct Ray {
        Vec3 end;
        bool blocked = false;
        Vec3 normal;  ///< Of the wall that blocked it.
    };
    /// Walks straight toward `to`, as seen from above.
    [[nodiscard]] std::optional<Ray> raycast(const Vec3& from, const Vec3& to, const Filter& filter = {}) const;
    /// The same, but it slides along the walls in its way.
    [[nodiscard]] std::optional<Vec3> slide(const Vec3& from, const Vec3& to, const Filter& filter = {}) const;
    /// To the edge of the mesh, which is the agent's radius short of the wall; at most `reach`.
    [[nodiscard]] std::optional<double> distance_to_edge(const Vec3& from, double reach,
                                                         const Filter& filter = {}) const;
    /// One that can be reached from `from` within a circle of `reach` meters.
    [[nodiscard]] std::optional<Vec3> random_point(const Vec3& from, double reach, std::uint64_t seed,
                                                   const Filter& filter = {}) const;

    /// Edits that need no level. The first shuts or opens every area of that name, the second replaces all links.
    [[nodiscard]] Mesh with_door(std::string_view name, bool shut) const;
    [[nodiscard]] Mesh with_links(std::span<const Link> links) const;
    [[nodiscard]] std::vector<Link> links() const;

    [[nodiscard]] Settings settings() const;
    /// Convex, and facing up: for drawing.
    [[nodiscard]] std::vector<std::vector<Vec3>> polygons() const;

private:
    friend Access;
    struct State;
    explicit Mesh(std::shared_ptr<const State> state) : state_{std::move(state)} {}
    std::shared_ptr<const State> state_;
};

/// What is not given is as the scene file says, or else meters with Y up.
struct Import {
    std::optional<bool> z_up{};
    std::optional<double> scale{};
    std::vector<std::string> exclude{};  ///< Names of objects, groups and materials; '*' stands for any text.
};

/// Triangles to bake, with the props, settings and agents of a scene file if it came from one. A copy is cheap.
class Level {
public:
    /// Three indices a triangle, counter-clockwise as seen from outside.
    Level(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices);
    /// An .obj, .gltf or .glb file, or a .json scene.
    [[nodiscard]] static Level load(const std::filesystem::path& file, const Import& import = {});

    [[nodiscard]] const std::vector<std::string>& warnings() const;
    /// The scene's, or those of one of its profiles.
    [[nodiscard]] Settings settings(std::string_view profile = {}) const;

private:
    friend Access;
    struct State;
    explicit Level(std::shared_ptr<const State> state) : state_{std::move(state)} {}
    std::shared_ptr<const State> state_;
};

struct BakeOptions {
    std::optional<Settings> settings{};  ///< The level's unless given.
    std::shared_ptr<Jobs> jobs{};        ///< One thread per core unless given.
    /// Told the share that is done, from any worker but one at a time. To cancel, which throws, it returns false.
    std::function<bool(double)> progress{};
};

/// Throws, saying why, if nothing is walkable.
[[nodiscard]] Mesh bake(const Level& level, const BakeOptions& options = {});

/// A level whose props change. An edit returns at once, and only the tiles that it touches are baked again.
/// Any thread may call anything.
class World {
public:
    /// With `background`, a thread of the world's own follows the edits; without, `update` does.
    explicit World(const Level& level, const BakeOptions& options = {}, bool background = false);

    Id add_obstacle(const Volume& obstacle);
    Id add_area(const Area& area);
    Id add_link(const Link& link);
    void replace_obstacle(Id id, const Volume& obstacle);
    void replace_area(Id id, const Area& area);
    void replace_link(Id id, const Link& link);
    void remove(Id id);
    void set_door(std::string_view name, bool shut);
    /// Bakes for another kind of agent too, and gives the number by which `mesh` knows it.
    std::size_t add_profile(const Settings& settings);

    /// The latest that is ready. It never waits.
    [[nodiscard]] Mesh mesh(std::size_t profile = 0) const;
    /// One that shows every edit so far.
    Mesh update(std::size_t profile = 0);

private:
    struct State;
    std::shared_ptr<State> state_;  // Copies are the same world. So it is with `Streamer` and `RouteService`.
};

/// Keeps those tiles of a .nav file in memory that are within `radius` of some points.
class Streamer {
public:
    Streamer(const std::filesystem::path& nav_file, double radius, std::size_t loads_per_update = SIZE_MAX);
    /// Gives the mesh of what is loaded now.
    Mesh update(std::span<const Vec3> points);

private:
    struct State;
    std::shared_ptr<State> state_;
};

/// Finds routes on worker threads, remembers repeated ones, and hands them back in `update`. For one calling thread.
class RouteService {
public:
    /// With no threads, `update` does the searching.
    explicit RouteService(const Mesh& mesh, std::size_t threads = 1, std::size_t queue_limit = 4096);

    /// Every route delivered from now on holds on this mesh.
    void set_mesh(const Mesh& mesh);
    /// Higher priorities go first. Nothing if the queue is full.
    std::optional<Id> submit(const Vec3& start, const Vec3& goal, std::function<void(Route)> done,
                             const RouteOptions& options = {}, int priority = 0);
    /// False if it was delivered already.
    bool cancel(Id request);
    /// Calls `done` for finished requests until one of the limits is reached, and says how many.
    std::size_t update(std::size_t most_routes = SIZE_MAX, double most_seconds = 1e9);
    /// Blocks until the workers have searched all that is submitted.
    void wait();

private:
    struct State;
    std::shared_ptr<State> state_;
};

struct AgentSettings {
    std::optional<double> radius{};  ///< Up to the mesh's, which is the default.
    double speed = 1.4, acceleration = 8, turn_rate = 540;
    bool game_moves = false;  ///< A step only chooses a velocity, and the game answers with `Crowd::move_to`.
};

enum class AgentStatus { idle, planning, moving, waiting, on_link, arrived, unreachable, off_mesh };

struct Agent {
    AgentStatus status = AgentStatus::idle;
    Vec3 position, velocity, facing;
    double curvature = 0;  ///< 1/m of the route just ahead; positive where it turns from +X toward +Z.
    double distance_to_stop = 0;
    std::optional<LinkKind> link{};  ///< The one that it is crossing.
    double link_progress = 0;        ///< 0 to 1.
};

enum class EventKind { started, turn_ahead, link_entered, link_left, arrived, stuck, unreachable, displaced, off_mesh };

struct Event {
    EventKind kind = EventKind::started;
    Id agent = 0;
    double value = 0;  ///< The degrees of a turn, the index of a link, or the meters of a displacement.
};

/// What an agent knows when it chooses a velocity. Points are relative to it, and every Y is 0.
struct Observation {
    struct Neighbor {
        Vec3 offset, velocity;
        double radius = 0;
    };
    struct Wall {
        Vec3 from, to;
    };
    Id agent = 0;
    Vec3 velocity, desired_velocity;
    double radius = 0, max_speed = 0;
    std::vector<Vec3> route;  ///< The next few corners.
    std::vector<Neighbor> neighbors;
    std::vector<Wall> walls;
};

enum class Avoidance { none, cost_grid, orca };

/// Agents that walk a mesh together. A copy is a simulation of its own, which goes on exactly as the original would.
class Crowd {
public:
    static constexpr double step_seconds = 1.0 / 30;

    explicit Crowd(const Mesh& mesh, const Filter& filter = {}, std::uint64_t seed = 1);
    Crowd(const Crowd& other);
    Crowd& operator=(const Crowd& other);
    Crowd(Crowd&& other) noexcept;
    Crowd& operator=(Crowd&& other) noexcept;
    ~Crowd();

    void set_mesh(const Mesh& mesh);
    void set_avoidance(Avoidance avoidance);
    /// Steers with `policy`, which gives a velocity and is called from all workers of a step. Empty brings ORCA back.
    void set_policy(std::function<Vec3(const Observation&)> policy);

    Id add(const Vec3& position, const AgentSettings& settings = {});
    /// The agents of a scene file, with their behaviors.
    std::vector<Id> add_scene_agents(const Level& level);
    void configure(Id agent, const AgentSettings& settings);
    void remove(Id agent);
    void set_goal(Id agent, const Vec3& goal);
    void stop(Id agent);
    void move_to(Id agent, const Vec3& position);
    /// The next step moves the agent by an animation's displacement, as far as walls and others allow.
    void apply_root_motion(Id agent, const Vec3& displacement);

    /// Advances by `step_seconds`, on the caller's thread unless `jobs` is given, and says what happened.
    std::vector<Event> step(Jobs* jobs = nullptr);
    /// Goes back to the moment before the first step.
    void reset();

    [[nodiscard]] std::vector<Id> agents() const;
    [[nodiscard]] Agent agent(Id agent) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace navlab
