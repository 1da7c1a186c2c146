# Writes OUTPUT, which defines library/embedded.h from the files named in LIST, under ROOT.
file(READ ${LIST} files)
set(entries "")
foreach(file IN LISTS files)
  file(READ ${file} text)
  file(RELATIVE_PATH path ${ROOT} ${file})
  string(APPEND entries "{\"${path}\"sv, R\"orrery(${text})orrery\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"library/embedded.h\"
#include <initializer_list>
using namespace std::string_view_literals;
std::span<const orrery::library::EmbeddedFile> orrery::library::files() {
  static const std::initializer_list<EmbeddedFile> all = {\n${entries}};
  return {all.begin(), all.size()};
}
")
