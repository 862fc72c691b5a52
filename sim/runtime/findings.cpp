#include "findings.h"

#include "observer.h"
#include "text.h"

#include <cstring>
#include <mutex>
#include <set>
#include <unistd.h>

namespace cudasim {

namespace {

struct Entry {
    std::string kind, json;
    bool is_fault;
};

// Never destroyed, here and elsewhere in the runtime: a program's own destructors may call CUDA.
struct Log {
    std::recursive_mutex mutex;
    std::vector<Entry> entries;
    std::set<std::string> seen;
    int faults_taken = 0;
} &findings = *new Log;

std::string as_text(const Finding &finding, bool is_fault) {
    std::string text = format("%s: %s: %s\n", describe(finding.place).c_str(),
                              is_fault ? "error" : "warning", finding.headline.c_str());
    std::string source = source_line(finding.place);
    size_t indent = source.find_first_not_of(" \t");
    if (indent != std::string::npos) {
        text += format("    | %s\n", source.c_str() + indent);
    }
    for (const std::string &detail : finding.details) {
        text += format("    %s\n", detail.c_str());
    }
    return text + format("    Fix: %s\n", finding.fix);
}

int count_faults() {
    int faults = 0;
    for (const Entry &entry : findings.entries) {
        faults += entry.is_fault;
    }
    return faults;
}

std::string json_list(bool faults) {
    std::string list;
    for (const Entry &entry : findings.entries) {
        if (entry.is_fault == faults) {
            list += (list.empty() ? "" : ", ") + entry.json;
        }
    }
    return "[" + list + "]";
}

std::string take_json_members() {
    std::string members =
        format(R"("faults": %d, "findings": %s, "warnings": %s, "profile": %s)", count_faults(),
               json_list(true).c_str(), json_list(false).c_str(), observer::take_profile().c_str());
    findings.faults_taken += count_faults();
    findings.entries.clear();
    findings.seen.clear();
    return members;
}

} // namespace

void report(const Finding &finding, bool is_fault) {
    std::lock_guard lock(findings.mutex);
    // A race is the same race whichever of its two accesses came first.
    std::set<std::string> places = {describe(finding.place), describe(finding.other)};
    if (!findings.seen.insert(finding.headline + *places.begin() + *places.rbegin()).second) {
        return;
    }
    std::string text = as_text(finding, is_fault);
    fflush(stdout);
    fputs(text.c_str(), stderr);
    std::string json =
        format(R"({"kind": "%s", "headline": %s, "file": %s, "line": %d, "text": %s})",
               finding.kind, quoted(finding.headline).c_str(),
               quoted(file_name(finding.place)).c_str(), finding.place.line, quoted(text).c_str());
    findings.entries.push_back({finding.kind, json, is_fault});
}

void report_fault(const Finding &finding) {
    report(finding, true);
}

void report_warning(const Finding &finding) {
    report(finding, false);
}

void report_fatal(const Finding &finding) {
    findings.mutex.lock(); // For good: other threads may be about to say the same.
    report_fault(finding);
    finish_reporting("null");
    _exit(1);
}

void excuse_illegal_launch() {
    std::lock_guard lock(findings.mutex);
    for (auto entry = findings.entries.rbegin(); entry != findings.entries.rend(); ++entry) {
        if (entry->kind == "illegal_launch") {
            entry->is_fault = false;
            return;
        }
    }
}

int finish_reporting(const char *status) {
    std::lock_guard lock(findings.mutex);
    fflush(nullptr);
    std::string members = take_json_members();
    const char *path = getenv("CUDASIM_REPORT");
    FILE *file = path != nullptr ? fopen(path, "w") : nullptr;
    if (file != nullptr) {
        fprintf(file, R"("status": %s, %s)", status, members.c_str());
        fclose(file);
    }
    int faults = findings.faults_taken;
    if (faults > 0 || cudasim_settings.sanitize) {
        fprintf(stderr, "cudasim: %d finding%s\n", faults, faults == 1 ? "" : "s");
    }
    return faults;
}

} // namespace cudasim

char *cudasim_take_report(void) {
    std::lock_guard lock(cudasim::findings.mutex);
    return strdup(("{" + cudasim::take_json_members() + "}").c_str());
}
