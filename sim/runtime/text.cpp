#include "text.h"

#include <clocale>
#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cwchar>

namespace cudasim {

std::string format(const char *pattern, ...) {
    char *text = nullptr;
    va_list arguments;
    va_start(arguments, pattern);
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    if (length < 0) {
        abort();
    }
    std::string result = text;
    free(text);
    return result;
}

std::string quoted(const std::string &text) {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_t previous = uselocale(utf8);
    std::string json = "\"";
    for (size_t at = 0; at < text.size();) {
        mbstate_t state = {};
        wchar_t character = 0;
        auto length = (ptrdiff_t)mbrtowc(&character, &text[at], text.size() - at, &state);
        if (length <= 0 || character > 0x10ffff) {
            json += '?';
            length = 1;
        } else if (character < ' ' || character == '"' || character == '\\') {
            json += character == '\n' ? "\\n" : format("\\u%04x", (unsigned)character);
        } else {
            json.append(text, at, (size_t)length);
        }
        at += (size_t)length;
    }
    uselocale(previous);
    return json + '"';
}

} // namespace cudasim
