#include "syntax/conversion/rules.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "syntax/lexer.h"

namespace orrery::syntax::conversion {
namespace {

std::string trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSpace)));
  return std::string(text.substr(0, text.find_last_not_of(kSpace) + 1));
}

std::vector<Setting> settingsIn(const std::vector<std::string>& texts) {
  std::vector<Setting> settings;
  for (const std::string& text : texts) {
    const std::size_t end = std::min(text.size(), text.find_first_of("=("));
    if (end > 0) settings.push_back({trimmed(text.substr(0, end)), text.substr(end)});
  }
  return settings;
}

}  // namespace

std::string Setting::value() const { return trimmed(rest.substr(rest.find('=') + 1)); }

/// One rule as it is written. Each argument is a list of strings; `simplify` and `fill("", 0)` are empty ones.
class Rules::Call {
 public:
  Call(SourceRange script, const Token& name) : range{script.file, name.begin, name.end}, end(name.end) {
    using enum TokenKind;
    const std::string_view text = std::string_view(script.file->text()).substr(0, script.end);
    const auto next = [&] {
      const Token token = scanCode(text, end);
      end = token.end;
      return token;
    };
    if (next().kind != LeftParen) refuse("needs its arguments in parentheses");
    arguments.emplace_back();
    bool inList = false;
    Token previous;
    for (Token token = next(); token.kind != RightParen || inList; previous = token, token = next()) {
      const std::string_view word = text.substr(token.begin, token.end - token.begin);
      if (token.kind == String && token.slip == Slip::None && previous.kind != String) {
        arguments.back().push_back(trimmed(unescape(word)));
      } else if (token.kind == Comma) {
        if (!inList) arguments.emplace_back();
      } else if (token.kind == (inList ? RightBrace : LeftBrace)) {
        inList = !inList;
      } else if (word == "fill" && scanCode(text, end).kind == LeftParen) {
        end = closingParenthesis(text, next().begin);
        next();
      } else if (word != "simplify" && !isOneOf(token.kind, {Equals, True, False})) {
        refuse("takes only strings and lists of strings, and must end with ')'");
      }
    }
  }

  /// How many rules the first `count` arguments make, of which a single string serves all.
  std::size_t size(std::size_t count) const {
    if (arguments.size() < count) refuse("has too few arguments");
    std::size_t rules = 1;
    for (std::size_t i = 0; i < count; ++i) {
      if (arguments[i].size() == 1) continue;
      if (rules != 1 && rules != arguments[i].size()) refuse("has lists of different lengths");
      rules = arguments[i].size();
    }
    return rules;
  }

  const std::string& at(std::size_t argument, std::size_t rule) const {
    return arguments[argument][arguments[argument].size() == 1 ? 0 : rule];
  }

  [[noreturn]] void refuse(const char* fault) const {
    fail("conversion-script", range, std::string(range.text()) + " " + fault);
  }

  SourceRange range;
  std::uint32_t end;
  std::vector<std::vector<std::string>> arguments;
};

Rules::Rules(SourceRange script) {
  const std::string_view text = std::string_view(script.file->text()).substr(0, script.end);
  for (Token token = scanCode(text, script.begin); token.kind != TokenKind::EndOfText;
       token = scanCode(text, token.end)) {
    if (token.slip == Slip::Unclosed) {
      fail("conversion-script", {script.file, token.begin, token.begin + 1}, "a string or comment is not closed");
    }
    if (!text.substr(token.begin).starts_with("convert")) continue;
    const Call call(script, token);
    add(call);
    token.end = call.end;
  }
}

void Rules::add(const Call& call) {
  const std::string_view kind = call.range.text();
  if (kind == "convertClass") {
    for (std::size_t i = 0; i < call.size(2); ++i) names_[call.at(0, i)] = {call.at(1, i)};
  } else if (kind == "convertClassIf") {
    for (std::size_t i = 0; i < call.size(4); ++i)
      choices[call.at(0, i)].push_back({call.at(1, i), call.at(2, i), call.at(3, i)});
  } else if (kind == "convertElement") {
    for (std::size_t i = 0; i < call.size(3); ++i) {
      const std::string& owner = call.at(0, i);
      if (call.at(2, i).empty()) {
        modifiers[owner].push_back({settingsIn({call.at(1, i)}), {}});
      } else {
        names_[owner + "." + call.at(1, i)] = {call.at(2, i), owner.size()};
      }
    }
  } else if (kind == "convertModifiers") {
    if (call.arguments.size() < 3) call.refuse("has too few arguments");
    const ModifierRule rule{settingsIn(call.arguments[1]), settingsIn(call.arguments[2])};
    for (const std::string& owner : call.arguments[0]) modifiers[owner].push_back(rule);
  } else if (kind == "convertMessage") {
    const bool ofElement = call.arguments.size() > 2;
    for (std::size_t i = 0; i < call.size(ofElement ? 3 : 2); ++i)
      messages[ofElement ? call.at(0, i) + "." + call.at(2, i) : call.at(0, i)] = call.at(1, i);
  } else if (kind != "convertClear") {
    call.refuse("is not a conversion rule");
  }
}

std::string Rules::converted(const std::string& name) const {
  for (std::string prefix = name;; prefix.resize(prefix.rfind('.'))) {
    if (const auto found = names_.find(prefix); found != names_.end()) {
      const auto& [target, ownerLength] = found->second;
      return (ownerLength > 0 ? converted(name.substr(0, ownerLength)) + "." : "") + target +
             name.substr(prefix.size());
    }
    if (prefix.find('.') == std::string::npos) return name;
  }
}

}  // namespace orrery::syntax::conversion
