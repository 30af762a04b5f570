#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "nav/core/text.h"

namespace nav {

/// Why an operation failed, in words for the user: the cause and, where there is one, the remedy.
struct Error {
    std::string message;
};

template <class... Parts>
[[nodiscard]] Error fail(const Parts&... parts) {
    return Error{text(parts...)};
}

/// A value, or the reason why there is none.
template <class Value = void>
class [[nodiscard]] Result {
public:
    Result(Value value) : state_{std::in_place_index<0>, std::move(value)} {}
    Result(Error error) : state_{std::in_place_index<1>, std::move(error)} {}

    explicit operator bool() const { return state_.index() == 0; }
    Value& operator*() & { return std::get<0>(state_); }
    const Value& operator*() const& { return std::get<0>(state_); }
    Value operator*() && { return std::get<0>(std::move(state_)); }
    Value* operator->() { return &std::get<0>(state_); }
    const Value* operator->() const { return &std::get<0>(state_); }
    [[nodiscard]] const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<Value, Error> state_;
};

/// Success, written `return {};`, or the reason for a failure.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_{std::move(error)} {}

    explicit operator bool() const { return !error_; }
    [[nodiscard]] const Error& error() const { return error_.value(); }

private:
    std::optional<Error> error_;
};

}  // namespace nav
