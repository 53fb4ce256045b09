// Calls Solution::solveSudoku on each board of standard input.

// A solution on LeetCode may use the standard library without including it.
#include <bits/stdc++.h>
#include <cxxabi.h>

namespace sudoku_harness {

using Board = std::vector<std::vector<char>>;
using Clock = std::chrono::steady_clock;

std::string json(const std::string& text) {
    std::string quoted = "\"";
    for (unsigned char each : text) {
        char escape[7];
        std::snprintf(escape, sizeof escape, "\\u%04x", each);
        quoted += std::isalnum(each) ? std::string(1, each) : escape;
    }
    return quoted + '"';
}

std::string json(char cell) { return json(std::string(1, cell)); }

template <class Item>
std::string json(const std::vector<Item>& items) {
    std::string list;
    for (const Item& item : items) list += (list.empty() ? "" : ",") + json(item);
    return '[' + list + ']';
}

void reply(const std::string& fields) {
    std::cout.flush();
    std::printf("\036{%s}\n", fields.c_str());
    std::fflush(stdout);
}

// The fields for the exception that is being handled.
std::string thrown(const char* message) {
    const char* type = abi::__cxa_current_exception_type()->name();
    std::string name = abi::__cxa_demangle(type, nullptr, nullptr, nullptr);
    return ", \"error\": " + json(name) + ", \"message\": " + json(message);
}

// Each board gets a new object, as on LeetCode.
template <class Solution>
void call(Board board) {
    std::string returned = "null", error;
    auto start = Clock::now();
    std::unique_ptr<Solution> solution;
    try {
        solution = std::make_unique<Solution>();
        start = Clock::now();
        if constexpr (std::is_same_v<decltype(solution->solveSudoku(board)), bool>) {
            returned = solution->solveSudoku(board) ? "true" : "false";
        } else {
            solution->solveSudoku(board);
        }
    } catch (const std::exception& exception) {
        error = thrown(exception.what());
    } catch (...) {
        error = thrown("");
    }
    std::chrono::nanoseconds taken = Clock::now() - start;
    reply("\"nanoseconds\": " + std::to_string(taken.count()) + ", \"board\": " + json(board) +
          ", \"returned\": " + returned + error);
}

template <class Solution>
void serve() {
    reply("\"entry\": \"Solution::solveSudoku\"");
    // Not std::cin, whose buffer is lost when a solution calls sync_with_stdio(false).
    for (char line[2048]; std::scanf("%2047s", line) == 1;) {
        auto size = std::lround(std::sqrt(std::strlen(line)));
        Board board;
        for (char* row = line; *row; row += size) board.emplace_back(row, row + size);
        call<Solution>(board);
    }
}

}  // namespace sudoku_harness

using namespace std;

// The solution comes last, so that its macros change nothing above. It may have a main of its own.
#define main main_of_the_solution
#include <solution.cpp>
#undef main

signed main() { sudoku_harness::serve<Solution>(); }
