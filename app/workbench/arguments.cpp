#include "app/workbench/arguments.h"

#include <algorithm>
#include <array>

#include "nav/io/file.h"
#include "nav/io/words.h"

namespace app {
namespace {

constexpr auto valued_flags =
    std::to_array<std::string_view>({"--screenshot", "--size", "--ui-scale", "--do", "--frames", "--frame-seconds"});

template <class Field>
nav::Result<> read_flag_number(std::string_view flag, std::string_view word, double min, double max, Field& field) {
    const std::optional<double> number = nav::parse_number(word);
    if (!number || *number < min || *number > max) {
        return nav::fail(flag, " takes a number from ", min, " to ", max, ", not ", nav::in_quotes(word));
    }
    field = *number;
    return {};
}

nav::Result<> read_flag(std::string_view flag, std::string_view value, Arguments& arguments) {
    if (flag == "--ui-scale") return read_flag_number(flag, value, 0.75, 4, arguments.ui_scale);
    if (flag == "--frames") return read_flag_number(flag, value, 1, 1000, arguments.frames);
    if (flag == "--frame-seconds") return read_flag_number(flag, value, 0.001, 10, arguments.frame_seconds);
    if (flag == "--size") {
        const std::vector<std::string_view> sides = nav::split(value, 'x');
        if (sides.size() != 2) return nav::fail("--size is written as 1280x720, not ", nav::in_quotes(value));
        const nav::Result<> width = read_flag_number("the width of --size", sides[0], 320, 8192, arguments.width);
        return width ? read_flag_number("the height of --size", sides[1], 200, 8192, arguments.height) : width;
    }
    if (flag == "--do") arguments.steps.emplace_back(value);
    if (flag == "--screenshot") {
        arguments.screenshot = nav::path_of(value);
        if (nav::ending_of(arguments.screenshot) != ".png")
            return nav::fail("the name after --screenshot must end in .png");
    }
    return {};
}

}  // namespace

nav::Result<Arguments> parse_arguments(std::span<const std::string> words) {
    Arguments arguments;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        const std::string_view flag = word.substr(0, word.find('='));
        if (word == "--help" || word == "-h") {
            arguments.help = true;
        } else if (word == "--version") {
            arguments.version = true;
        } else if (std::ranges::find(valued_flags, flag) != valued_flags.end()) {
            if (flag == word && i + 1 == words.size()) return nav::fail(flag, " needs a value");
            const std::string_view value = flag == word ? std::string_view{words[++i]} : word.substr(flag.size() + 1);
            if (const nav::Result<> read = read_flag(flag, value, arguments); !read) return read.error();
        } else if (word.starts_with('-')) {
            return nav::fail("there is no option ", nav::in_quotes(flag), "; the nearest is ",
                             nav::nearest_word(flag, valued_flags));
        } else if (!arguments.input.empty()) {
            return nav::fail("only one input can be opened, and ", nav::in_quotes(word), " is a second");
        } else {
            arguments.input = nav::path_of(word);
        }
    }
    if (arguments.frames > 1 && arguments.screenshot.empty()) return nav::fail("--frames needs --screenshot");
    return arguments;
}

}  // namespace app
