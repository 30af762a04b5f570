#pragma once

#include <string>
#include <string_view>

namespace app {

/// The library's messages start in lower case, to follow a program's name. This gives one a capital, unless it
/// starts with the name of a file or a program.
[[nodiscard]] inline std::string as_sentence(std::string_view message) {
    std::string sentence{message};
    const std::size_t end = sentence.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
    const bool is_word = end != 0 && end != std::string::npos && sentence[end] == ' ';
    if (is_word && !sentence.starts_with("nav")) sentence[0] += 'A' - 'a';
    return sentence;
}

}  // namespace app
