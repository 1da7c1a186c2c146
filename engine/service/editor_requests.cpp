#include "service/editor_requests.h"

#include "service/diagram/icon.h"
#include "service/diagram/requests.h"
#include "service/editor/browser.h"
#include "service/editor/completion.h"
#include "service/editor/format.h"
#include "service/editor/modelica_text.h"
#include "service/editor/modia_text.h"
#include "service/editor/outline.h"
#include "service/editor/parameters.h"
#include "service/editor/references.h"
#include "service/json_list.h"

namespace orrery::service::editor {
namespace {

Json rangesToJson(const std::vector<SourceRange>& ranges) {
  return each(ranges, [](SourceRange range) { return toJson(range); });
}

Json completionToJson(const Completion& item) {
  Json json;
  json["label"] = item.label;
  json["kind"] = item.kind;
  json["detail"] = item.detail;
  json["description"] = item.description;
  json["text"] = item.text.empty() ? item.label : item.text;
  return json;
}

Json hoverToJson(const Hover& hover) {
  Json json;
  json["range"] = toJson(hover.range);
  json["signature"] = hover.signature;
  json["description"] = hover.description;
  json["unit"] = hover.unit;
  json["value"] = hover.value;
  json["className"] = hover.className;
  return json;
}

Json outlineToJson(const OutlineItem& item) {
  Json json;
  json["name"] = item.name;
  json["kind"] = item.kind;
  json["detail"] = item.detail;
  json["range"] = toJson(item.range);
  json["nameRange"] = toJson(item.nameRange);
  json["children"] = each(item.children, outlineToJson);
  return json;
}

Json entryToJson(const ClassEntry& entry) {
  Json json;
  json["name"] = entry.name;
  json["kind"] = kindOf(*entry.definition);
  json["description"] = entry.definition->description;
  json["partial"] = entry.definition->partial;
  json["hasChildren"] = entry.hasChildren;
  return json;
}

Json memberToJson(const Member& member) {
  Json json;
  json["name"] = member.name;
  json["kind"] = member.kind;
  json["className"] = member.className;
  json["description"] = member.description;
  json["unit"] = member.unit;
  json["value"] = member.value;
  json["modified"] = member.modified;
  json["choices"] = member.choices;
  json["tab"] = member.tab;
  json["group"] = member.group;
  json["inherited"] = member.inherited;
  json["start"] = member.start;
  json["fixed"] = member.fixed;
  return json;
}

Json aboutPlace(Navigator& navigator, const std::string& question, const syntax::Document& document,
                const Json& request) {
  const std::uint32_t offset = document.source.offset({request.at("line").get<int>(), request.at("column").get<int>()});
  if (question == "definition") return toJson(definition(navigator, document, offset));
  if (question == "references") return rangesToJson(references(navigator, document, offset));
  if (question == "rename") return toJson(rename(navigator, document, offset, textIn(request, "newName")));
  if (question == "hover") {
    const std::optional<Hover> found = hover(navigator, document, offset);
    return found ? hoverToJson(*found) : Json();
  }
  const Completions completions = complete(navigator, document, offset);
  return {{"range", toJson(completions.range)}, {"items", each(completions.items, completionToJson)}};
}

Json aboutFile(Navigator& navigator, const std::string& question, const Json& request) {
  if (question == "source") {
    const syntax::Document* document = navigator.sources().document(textIn(request, "file"));
    return document != nullptr ? Json(document->source.text()) : Json();
  }
  const syntax::Document& document = navigator.document(textIn(request, "file"));
  if (question == "outline") return each(outline(document), outlineToJson);
  if (question == "folds") return rangesToJson(folds(document));
  if (question == "asModia") return modiaText(navigator, document);
  if (question == "asModelicaClasses") return modelicaText(navigator.sources(), document);
  if (question == "format") return toJson(format(document));
  return aboutPlace(navigator, question, document, request);
}

Json detailsToJson(syntax::Sources& sources, const ClassDetails& details) {
  Json json = entryToJson(details.entry);
  json["range"] = toJson(details.entry.definition->nameRange);
  json["info"] = documentationOf(sources, details.entry.name).info;
  json["bases"] = details.bases;
  json["members"] = each(details.members, memberToJson);
  return json;
}

}  // namespace

Json answer(syntax::Sources& sources, const Json& request) {
  const std::string question = textIn(request, "question");
  sources.convertOldNames();
  Navigator navigator(sources);
  if (request.contains("file")) return aboutFile(navigator, question, request);
  const std::string className = request.value("className", "");
  if (question == "classes") return each(classesIn(sources, className), entryToJson);
  if (question == "search") return each(search(sources, textIn(request, "query")), entryToJson);
  if (question == "describe")
    return detailsToJson(sources, describe(navigator, className, request.value("component", "")));
  if (question == "icon") return diagram::iconSvg(navigator, className);
  if (question == "diagram" || question == "diagramSvg") {
    return diagram::describeDiagram(navigator, request, question == "diagramSvg");
  }
  if (question == "edit") return toJson(diagram::applyGesture(navigator, request));
  if (question != "setParameters") failUsage("the editor has no question \"" + question + "\"");
  std::vector<Setting> settings;
  for (const auto& item : request.at("parameters").items())
    settings.push_back({item.key(), item.value().get<std::string>()});
  return toJson(setParameters(navigator, className, settings));
}

}  // namespace orrery::service::editor
