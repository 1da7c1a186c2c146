#include "syntax/sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "syntax/conversion/converter.h"
#include "syntax/lexer.h"
#include "syntax/path.h"
#include "syntax/top_scope.h"

namespace orrery::syntax {
namespace {

/// How far below a given folder libraries are sought; archives wrap theirs in a folder or two.
constexpr int kWrapperDepth = 3;
constexpr std::string_view kModelica = "modelica:";

std::string percentDecoded(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string code = text[i] == '%' ? lowerCase(text.substr(i + 1, 2)) : "";
    if (code.size() == 2 && code.find_first_not_of(kDigits) == std::string::npos) {
      result += static_cast<char>((kDigits.find(code[0]) * kDigits.size()) + kDigits.find(code[1]));
      i += 2;
    } else {
      result += text[i];
    }
  }
  return result;
}

/// A model's file may lie among private ones, so of its folder it reads only what can be a table or C code, and is not
/// hidden.
bool isResourceIn(const std::string& path, const std::string& folder) {
  constexpr std::array<std::string_view, 8> kEndings = {".csv", ".tsv", ".txt", ".mat", ".dat", ".mos", ".c", ".h"};
  if (!isInside(path, folder) || std::ranges::find(kEndings, extension(path)) == kEndings.end()) return false;
  return (folder == "." ? "/" + path : path.substr(folder.size())).find("/.") == std::string::npos;
}

}  // namespace

struct Sources::State {
  explicit State(FileSystem& fileSystem) : files(fileSystem) {
    libraries.builtIn = store->addContents(builtInFiles(), kBuiltInFolder, true);
  }

  /// What `retain` hands out.
  struct Snapshot {
    std::shared_ptr<PackageStore> store;
    std::unique_ptr<conversion::Converter> texts;
    std::deque<Document> fragments = {};
  };

  Snapshot& snapshot() {
    if (current) return *current;
    const auto read = [this](const Element& library, const std::string& name) { return readScript(library, name); };
    auto texts = std::make_unique<conversion::Converter>(*store, libraries, userFiles, scripts, read);
    current = std::make_shared<Snapshot>(Snapshot{store, std::move(texts)});
    return *current;
  }
  conversion::Converter& texts() { return *snapshot().texts; }
  TopScope& scope() { return texts().scope(); }

  UserFile* userFile(const std::string& path) {
    const auto found =
        std::ranges::find_if(userFiles, [&](const UserFile& file) { return file.document->source.path() == path; });
    return found != userFiles.end() ? &*found : nullptr;
  }

  void addLibrary(const std::string& folder, int depth);
  void addCompanions(const StoredClass& package);
  void addSurroundings(const Document& document, std::string folder);
  std::optional<std::string> resolveUri(std::string_view uri, const Element* top = nullptr);
  std::optional<std::string> readScript(const Element& library, const std::string& name);
  std::vector<const StoredClass*> packagesAround(const std::string& path) const;
  std::optional<std::string> readGiven(const std::string& path);
  std::optional<std::string> readBeside(const std::vector<const Document*>& texts, const std::string& path);

  FileSystem& files;
  std::shared_ptr<PackageStore> store = std::make_shared<PackageStore>();
  Libraries libraries;
  std::vector<UserFile> userFiles;
  std::map<std::string, std::string> data;
  std::vector<std::string> modelFolders;  ///< Those of the files that came from the file system.
  conversion::Scripts scripts;
  std::shared_ptr<Snapshot> current;
};

void Sources::State::addLibrary(const std::string& folder, int depth) {
  if (isPackageFolder(files, folder)) {
    StoredClass& package = store->add(files, folder, true, true);
    package.name = {};  // It need not be named after its folder.
    store->read(package);
    libraries.loaded.push_back(&package);
    addCompanions(package);
    return;
  }
  const std::size_t before = libraries.loaded.size();
  const std::vector<StoredClass*> contents = store->addContents(files, folder, true);
  for (StoredClass* stored : contents) {
    if (stored->isFolder && !isPackageFolder(files, stored->path)) continue;
    if (!isIdentifier(stored->name.str())) store->read(*stored);
    libraries.loaded.push_back(stored);
  }
  if (libraries.loaded.size() > before || depth == kWrapperDepth) return;
  for (const StoredClass* stored : contents) addLibrary(stored->path, depth + 1);
}

/// The standard library comes with `Complex` beside it, and does not work without. Old models need the other.
void Sources::State::addCompanions(const StoredClass& package) {
  if (package.name != "Modelica") return;
  for (StoredClass* stored : store->addContents(files, parentPath(package.path), true)) {
    if (stored->name == "Complex" || stored->name == "ObsoleteModelica4") libraries.surrounding.push_back(stored);
  }
}

/// If the file lies where its `within` clause says, the rest of its package is there to be used.
void Sources::State::addSurroundings(const Document& document, std::string folder) {
  if (document.units.size() != 2 || document.units[1].within.parts.empty()) return;
  const std::vector<Part>& within = document.units[1].within.parts;
  for (std::size_t level = 1; level < within.size(); ++level) {
    if (!isPackageFolder(files, folder)) return;
    folder = parentPath(folder);
  }
  const bool known =
      std::ranges::any_of(libraries.surrounding, [&](const StoredClass* s) { return s->path == folder; });
  if (known || !isPackageFolder(files, folder)) return;
  StoredClass& package = store->add(files, folder, true, false);
  package.name = {};
  store->read(package);
  if (package.name != within[0].name) return;
  libraries.surrounding.push_back(&package);
  addCompanions(package);
}

/// The path that the part of a URI after `modelica:` names, in the library `top` if that is given.
std::optional<std::string> Sources::State::resolveUri(std::string_view uri, const Element* top) {
  uri.remove_prefix(std::min(uri.size(), uri.find_first_not_of('/')));
  std::string package(uri.substr(0, uri.find('/')));
  const std::string resource = percentDecoded(uri.substr(package.size()));
  const Name name(package.substr(0, package.find('.')));
  if (top == nullptr) top = scope().find(name, {});
  if (top == nullptr || !top->range) return std::nullopt;
  std::ranges::replace(package, '.', '/');
  return joinPath(parentPath(top->range.file->path()), package.substr(name.str().size()) + resource);
}

/// A library that is one file keeps its conversion script beside it.
std::optional<std::string> Sources::State::readScript(const Element& library, const std::string& name) {
  const std::string folder = parentPath(library.range.file->path());
  const std::string path = lowerCase(name).starts_with(kModelica)
                               ? resolveUri(std::string_view(name).substr(kModelica.size()), &library).value_or("")
                               : joinPath(folder, name);
  if (std::optional<std::string> bytes = readGiven(path)) return bytes;
  const bool isBeside = library.range.file->inLibrary() && extension(path) == ".mos" && isResourceIn(path, folder);
  return isBeside ? files.read(path) : std::nullopt;
}

/// The folders that the engine was given which hold this path.
std::vector<const StoredClass*> Sources::State::packagesAround(const std::string& path) const {
  std::vector<const StoredClass*> packages;
  for (const UserFile& file : userFiles) packages.push_back(file.folder);
  for (const auto* group : {&libraries.loaded, &libraries.surrounding, &libraries.builtIn}) {
    packages.insert(packages.end(), group->begin(), group->end());
  }
  std::erase_if(packages, [&](const StoredClass* package) {
    return package == nullptr || !package->isFolder || !isInside(path, package->path);
  });
  return packages;
}

std::optional<std::string> Sources::State::readGiven(const std::string& path) {
  if (const auto found = data.find(path); found != data.end()) return found->second;
  for (const StoredClass* package : packagesAround(path)) {
    if (std::optional<std::string> bytes = package->files->read(path)) return bytes;
  }
  const auto holds = [&](const std::string& folder) { return isResourceIn(path, folder); };
  return std::ranges::any_of(modelFolders, holds) ? files.read(path) : std::nullopt;
}

std::optional<std::string> Sources::State::readBeside(const std::vector<const Document*>& texts,
                                                      const std::string& path) {
  std::optional<std::string> found;
  std::string place;
  for (const Document* text : texts) {
    const std::string beside = joinPath(parentPath(text->source.path()), path);
    std::optional<std::string> bytes = beside != place ? readGiven(beside) : std::nullopt;
    if (!bytes) continue;
    if (found && found != bytes) {
      fail("ambiguous-file", {},
           fmt::format(R"("{}" may mean {} or {}; name one as "modelica://Package/{}")", path, place, beside, path));
    }
    found = std::move(bytes);
    place = beside;
  }
  return found;
}

Sources::Sources(FileSystem& files) : state_(std::make_unique<State>(files)) {}
Sources::~Sources() = default;

void Sources::setFile(const std::string& path, std::string text) {
  if (!holdsModels(path)) {
    state_->data[normalPath(path)] = std::move(text);
    if (extension(path) == ".mos") state_->current.reset();  // It may be a conversion script.
    return;
  }
  UserFile* file = state_->userFile(path);
  if (file != nullptr && file->document->source.text() == text) return;
  if (file == nullptr) file = &state_->userFiles.emplace_back();
  file->document = std::make_shared<Document>(path, std::move(text));
  file->document->parse();
  state_->current.reset();
}

void Sources::removeFile(const std::string& path) {
  state_->data.erase(normalPath(path));
  std::erase_if(state_->userFiles, [&](const UserFile& file) { return file.document->source.path() == path; });
  state_->current.reset();
}

void Sources::addPath(const std::string& path) {
  State& state = *state_;
  const std::string normal = normalPath(path);
  std::vector<std::string> names = state.files.list(normal);
  if (std::ranges::find(names, "package.mo") != names.end()) names = {"package.mo"};
  std::ranges::sort(names);
  for (const std::string& name : names) {
    const std::string inner = joinPath(normal, name);
    const bool wanted =
        name.ends_with('/') ? isPackageFolder(state.files, inner) : holdsModels(name) && !extension(name).empty();
    if (wanted && !name.starts_with('.')) addPath(inner);
  }
  if (!names.empty()) return;

  std::optional<std::string> text = state.files.read(normal);
  if (!text) failUsage(fmt::format("cannot read {}: there is no such file, or the folder is empty", path));
  setFile(normal, std::move(*text));
  UserFile* file = state.userFile(normal);
  if (file == nullptr) return;
  std::string folder = parentPath(normal);
  const std::vector<std::string> neighbours = state.files.list(folder);
  if (std::ranges::find(neighbours, fileName(normal)) != neighbours.end()) state.modelFolders.push_back(folder);
  if (fileName(normal) == "package.mo") {
    file->folder = &state.store->add(state.files, folder, true, false);
    state.addCompanions(*file->folder);
    folder = parentPath(folder);
  }
  state.addSurroundings(*file->document, folder);
  state.current.reset();
}

void Sources::addLibrary(const std::string& path) {
  State& state = *state_;
  const std::string normal = normalPath(path);
  const std::size_t before = state.libraries.loaded.size();
  if (fileName(normal) == "package.mo") {
    state.addLibrary(parentPath(normal), 0);
  } else if (extension(normal) == ".mo") {
    StoredClass& stored = state.store->add(state.files, normal, false, true);
    stored.name = {};
    if (state.store->read(stored) != nullptr) state.libraries.loaded.push_back(&stored);
  } else {
    state.addLibrary(normal, 0);
  }
  state.current.reset();
  if (state.libraries.loaded.size() == before) failUsage(fmt::format("there is no Modelica library at {}", path));
  // A library whose text gives no name at all can never be looked up, so its error would never show.
  if (state.libraries.loaded.back()->name.empty()) state.store->load(*state.libraries.loaded.back());
}

std::shared_ptr<const void> Sources::retain() const {
  state_->snapshot();
  return state_->current;
}

std::vector<Diagnostic> Sources::syntaxErrors() {
  std::vector<Diagnostic> errors;
  for (const UserFile& file : state_->userFiles) {
    const Document& document = *file.document;
    if (!document.errorsConfined) errors.insert(errors.end(), document.errors.begin(), document.errors.end());
  }
  if (!errors.empty()) return errors;
  errors = state_->scope().errors();
  for (const UserFile& file : state_->userFiles) {
    for (Diagnostic confined : file.document->errors) {
      confined.severity = Severity::Warning;
      confined.message += " (only this model and those that use it cannot run)";
      errors.push_back(std::move(confined));
    }
    errors.insert(errors.end(), file.document->remarks.begin(), file.document->remarks.end());
  }
  return errors;
}

bool Sources::convertOldNames() { return state_->texts().convertOldNames(); }

std::vector<Diagnostic> Sources::versionWarnings() { return state_->texts().report(); }

const Element* Sources::topLevel(Name name, SourceRange from) { return state_->scope().find(name, from); }

std::vector<Name> Sources::topLevelNames() { return state_->scope().names(); }

const Element* Sources::member(const Class& package, Name name) {
  StoredClass* folder = state_->scope().folderOf(package);
  const auto declares = [&](const Element* e) { return e->name == name && e->kind != Element::Kind::Import; };
  if (folder == nullptr || std::ranges::any_of(package.elements, declares)) return nullptr;
  return state_->scope().member(*folder, name);
}

std::vector<Name> Sources::memberNames(const Class& package) {
  StoredClass* folder = state_->scope().folderOf(package);
  if (folder == nullptr) return {};
  std::vector<Name> names = state_->store->memberNames(*folder);
  for (const Element* element : package.elements) {
    if (element->kind != Element::Kind::Import) std::erase(names, element->name);
  }
  return names;
}

std::vector<std::string> Sources::userClasses() {
  std::vector<std::string> names;
  for (const UserFile& file : state_->userFiles) {
    for (const Unit& unit : file.document->units) {
      const std::string prefix = unit.within.parts.empty() ? "" : dotted(unit.within) + ".";
      for (const Element* element : unit.classes) names.push_back(prefix + element->name.str());
    }
  }
  return names;
}

const Element* Sources::find(const std::string& fullName, SourceRange from) {
  const Element* found = nullptr;
  for (Token token = scanCode(fullName, 0); token.kind == TokenKind::Identifier;
       token = scanCode(fullName, token.end)) {
    const Name name(std::string_view(fullName).substr(token.begin, token.end - token.begin));
    found = found == nullptr ? topLevel(name, from) : state_->scope().child(*found->definition, name);
    token = scanCode(fullName, token.end);
    if (found == nullptr || token.kind == TokenKind::EndOfText) return found;
    if (token.kind != TokenKind::Dot) break;
  }
  return nullptr;
}

const Document* Sources::document(const std::string& path) {
  const UserFile* file = state_->userFile(path);
  const Document* written = file != nullptr ? file->document.get() : state_->store->document(path);
  return written != nullptr ? &state_->texts().converted(*written) : nullptr;
}

std::vector<const Document*> Sources::userDocuments() {
  std::vector<const Document*> documents;
  documents.reserve(state_->userFiles.size());
  for (const UserFile& file : state_->userFiles) documents.push_back(&state_->texts().converted(*file.document));
  return documents;
}

std::vector<const Argument*> Sources::annotations(std::span<const Annotation> annotations, Name name) {
  std::vector<const Argument*> result;
  for (const Annotation& each : annotations) {
    if (each.document == nullptr) continue;
    for (const Argument* found : each.document->entries(each, name)) result.push_back(found);
  }
  return result;
}

const Expr* Sources::parseExpression(const std::string& label, std::string text) {
  return state_->snapshot().fragments.emplace_back(label, std::move(text)).parseExpression();
}

std::vector<std::string> Sources::listResources(const std::string& pathOrUri) {
  const std::optional<std::string> folder = lowerCase(pathOrUri).starts_with("modelica:")
                                                ? state_->resolveUri(pathOrUri.substr(pathOrUri.find(':') + 1))
                                                : normalPath(pathOrUri);
  if (!folder) return {};
  const std::vector<const StoredClass*> packages = state_->packagesAround(*folder);
  std::vector<std::string> names;
  const auto holds = [&](const std::string& given) { return given == *folder || isInside(*folder, given); };
  if (!packages.empty()) {
    names = packages.front()->files->list(*folder);
  } else if (std::ranges::any_of(state_->modelFolders, holds)) {
    names = state_->files.list(*folder);
  }
  for (const auto& [path, bytes] : state_->data) {
    if (parentPath(path) == *folder && std::ranges::count(names, fileName(path)) == 0) names.push_back(fileName(path));
  }
  std::ranges::sort(names);
  return names;
}

std::optional<std::string> Sources::readFile(const std::string& path) { return state_->readGiven(path); }

std::optional<std::string> Sources::readResource(const std::string& pathOrUri, const std::string& model) {
  constexpr std::string_view kFile = "file://";
  const std::string lower = lowerCase(pathOrUri);
  if (lower.starts_with(kModelica)) {
    const std::optional<std::string> path = state_->resolveUri(std::string_view(pathOrUri).substr(kModelica.size()));
    return path ? state_->readGiven(*path) : std::nullopt;
  }
  const std::string path =
      normalPath(lower.starts_with(kFile) ? percentDecoded(pathOrUri.substr(kFile.size())) : pathOrUri);
  if (path.starts_with('/') || state_->data.contains(path)) return state_->readGiven(path);
  if (const Element* own = find(model); own != nullptr && own->range) {
    const std::string beside = joinPath(parentPath(own->range.file->path()), path);
    if (std::optional<std::string> bytes = state_->readGiven(beside)) return bytes;
  }
  std::vector<const Document*> naming = userDocuments();
  for (const Document& stored : state_->store->documents()) naming.push_back(&stored);
  const std::string literal = fmt::format("\"{}\"", pathOrUri);
  std::erase_if(naming, [&](const Document* text) { return text->source.text().find(literal) == std::string::npos; });
  if (std::optional<std::string> bytes = state_->readBeside(naming, path)) return bytes;
  if (std::optional<std::string> bytes = state_->readGiven(path)) return bytes;
  return state_->readBeside(userDocuments(), path);
}

}  // namespace orrery::syntax
