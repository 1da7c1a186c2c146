within Modelica.Utilities;
package Strings "Searching, changing and reading text"
  extends Modelica.Icons.FunctionsPackage;

  function length "Number of bytes"
    extends Modelica.Icons.Function;
    input String string;
    output Integer result;
  external "C" result = ModelicaStrings_length(string);
  end length;

  function substring "The part from one position to another"
    extends Modelica.Icons.Function;
    input String string;
    input Integer startIndex(min = 1), endIndex;
    output String result;
  external "C" result = ModelicaStrings_substring(string, startIndex, endIndex);
  end substring;

  function repeat "A string several times over"
    extends Modelica.Icons.Function;
    input Integer n(min = 0) = 1;
    input String string = " ";
    output String repeatedString = "";
  algorithm
    for k in 1:n loop
      repeatedString := repeatedString + string;
    end for;
  end repeat;

  function compare "How one string sorts against another"
    extends Modelica.Icons.Function;
    input String string1, string2;
    input Boolean caseSensitive = true;
    output Types.Compare result;
  external "C" result = ModelicaStrings_compare(string1, string2, caseSensitive);
  end compare;

  function isEqual "Whether two strings are the same"
    extends Modelica.Icons.Function;
    input String string1, string2;
    input Boolean caseSensitive = true;
    output Boolean identical;
  algorithm
    identical := compare(string1, string2, caseSensitive) == Types.Compare.Equal;
  end isEqual;

  function isEmpty "Whether a string holds nothing but spaces"
    extends Modelica.Icons.Function;
    input String string;
    output Boolean result;
  algorithm
    result := Advanced.skipWhiteSpace(string) > length(string);
  end isEmpty;

  function find "Position of the first match, or 0"
    extends Modelica.Icons.Function;
    input String string, searchString;
    input Integer startIndex(min = 1) = 1;
    input Boolean caseSensitive = true;
    output Integer index = 0;
  algorithm
    for k in startIndex:length(string) loop
      if standsAt(string, searchString, k, caseSensitive) then
        index := k;
        return;
      end if;
    end for;
  end find;

  function findLast "Position of the last match, or 0"
    extends Modelica.Icons.Function;
    input String string, searchString;
    input Integer startIndex(min = 0) = 0 "Where the search backwards begins; 0 for the end";
    input Boolean caseSensitive = true;
    output Integer index = if startIndex == 0 then length(string) else startIndex;
  algorithm
    while index > 0 and not standsAt(string, searchString, index, caseSensitive) loop
      index := index - 1;
    end while;
  end findLast;

  function count "Number of matches that do not overlap"
    extends Modelica.Icons.Function;
    input String string, searchString;
    input Integer startIndex(min = 1) = 1;
    input Boolean caseSensitive = true;
    output Integer result = 0;
  protected
    Integer at = find(string, searchString, startIndex, caseSensitive);
  algorithm
    while at > 0 loop
      result := result + 1;
      at := find(string, searchString, at + length(searchString), caseSensitive);
    end while;
  end count;

  function replace "A string with its matches replaced"
    extends Modelica.Icons.Function;
    input String string, searchString, replaceString;
    input Integer startIndex = 1;
    input Boolean replaceAll = true "False for the first match alone";
    input Boolean caseSensitive = true;
    output String result = "";
  protected
    Integer rest = 1;
    Integer at = find(string, searchString, startIndex, caseSensitive);
  algorithm
    while at > 0 loop
      result := result + (if at > rest then substring(string, rest, at - 1) else "") + replaceString;
      rest := at + length(searchString);
      at := if replaceAll then find(string, searchString, rest, caseSensitive) else 0;
    end while;
    result := result + (if rest <= length(string) then substring(string, rest, length(string)) else "");
  end replace;

  function sort "Strings in alphabetical order"
    extends Modelica.Icons.Function;
    input String stringVector1[:];
    input Boolean caseSensitive = true;
    output String stringVector2[size(stringVector1, 1)] = stringVector1;
  algorithm
    for k in 2:size(stringVector1, 1) loop
      for j in k:-1:2 loop
        if compare(stringVector2[j - 1], stringVector2[j], caseSensitive) <> Types.Compare.Greater then
          break;
        end if;
        stringVector2[{j - 1, j}] := stringVector2[{j, j - 1}];
      end for;
    end for;
  end sort;

  function hashString "A number that depends on every character"
    extends Modelica.Icons.Function;
    input String string;
    output Integer hash;
  external "C" hash = ModelicaStrings_hashString(string);
  end hashString;

  function scanReal "Reads a number"
    extends Modelica.Icons.Function;
    input String string;
    input Integer startIndex(min = 1) = 1;
    input Boolean unsigned = false "Whether a sign is refused";
    input String message = "" "Added to the error if there is none";
    output Real number;
    output Integer nextIndex "Where the rest of the text begins";
  protected
    Integer first = Advanced.skipLineComments(string, startIndex);
  algorithm
    (nextIndex, number) := Advanced.scanReal(string, first, unsigned);
    if nextIndex == first then
      syntaxError(string, first, "expected a number " + message);
    end if;
  end scanReal;

  function scanInteger "Reads a whole number"
    extends Modelica.Icons.Function;
    input String string;
    input Integer startIndex(min = 1) = 1;
    input Boolean unsigned = false "Whether a sign is refused";
    input String message = "" "Added to the error if there is none";
    output Integer number;
    output Integer nextIndex "Where the rest of the text begins";
  protected
    Integer first = Advanced.skipLineComments(string, startIndex);
  algorithm
    (nextIndex, number) := Advanced.scanInteger(string, first, unsigned);
    if nextIndex == first then
      syntaxError(string, first, "expected a whole number " + message);
    end if;
  end scanInteger;

  function scanString "Reads a string in quotes"
    extends Modelica.Icons.Function;
    input String string;
    input Integer startIndex(min = 1) = 1;
    input String message = "" "Added to the error if there is none";
    output String result;
    output Integer nextIndex "Where the rest of the text begins";
  protected
    Integer first = Advanced.skipLineComments(string, startIndex);
  algorithm
    (nextIndex, result) := Advanced.scanString(string, first);
    if nextIndex == first then
      syntaxError(string, first, "expected a string in quotes " + message);
    end if;
  end scanString;

  function scanIdentifier "Reads a name"
    extends Modelica.Icons.Function;
    input String string;
    input Integer startIndex(min = 1) = 1;
    input String message = "" "Added to the error if there is none";
    output String identifier;
    output Integer nextIndex "Where the rest of the text begins";
  protected
    Integer first = Advanced.skipLineComments(string, startIndex);
  algorithm
    (nextIndex, identifier) := Advanced.scanIdentifier(string, first);
    if nextIndex == first then
      syntaxError(string, first, "expected a name " + message);
    end if;
  end scanIdentifier;

  function scanBoolean "Reads true or false"
    extends Modelica.Icons.Function;
    input String string;
    input Integer startIndex(min = 1) = 1;
    input String message = "" "Added to the error if there is none";
    output Boolean number;
    output Integer nextIndex "Where the rest of the text begins";
  protected
    Integer first = Advanced.skipLineComments(string, startIndex);
    String word;
  algorithm
    (nextIndex, word) := Advanced.scanIdentifier(string, first);
    number := isEqual(word, "true", false);
    if not (number or isEqual(word, "false", false)) then
      syntaxError(string, first, "expected true or false " + message);
    end if;
  end scanBoolean;

  function scanDelimiter "Reads one of some separators"
    extends Modelica.Icons.Function;
    input String string;
    input Integer startIndex(min = 1) = 1;
    input String requiredDelimiters[:] = {","} "An empty one stands for the end of the text";
    input String message = "" "Added to the error if there is none";
    output String delimiter = "";
    output Integer nextIndex "Where the rest of the text begins";
  protected
    Integer first = Advanced.skipLineComments(string, startIndex);
  algorithm
    nextIndex := first;
    for candidate in requiredDelimiters loop
      if standsAt(string, candidate, first) or candidate == "" and first > length(string) then
        delimiter := candidate;
        nextIndex := first + length(candidate);
        return;
      end if;
    end for;
    syntaxError(string, first, "expected a separator " + message);
  end scanDelimiter;

  function scanNoToken "Fails unless only spaces and comments follow"
    extends Modelica.Icons.Function;
    input String string;
    input Integer startIndex(min = 1) = 1;
    input String message = "" "Added to the error if there is none";
  protected
    Integer first = Advanced.skipLineComments(string, startIndex);
  algorithm
    if first <= length(string) then
      syntaxError(string, first, "expected nothing more " + message);
    end if;
  end scanNoToken;

  function syntaxError "Ends the run with an error about a place in a text"
    extends Modelica.Icons.Function;
    input String string;
    input Integer index;
    input String message = "";
  algorithm
    Streams.error("at character " + String(index) + " of \"" + string + "\": " + message);
  end syntaxError;

  package Advanced "Reading that tells of failure by its result"
    extends Modelica.Icons.FunctionsPackage;

    function scanReal "Reads a number, or leaves nextIndex at startIndex"
      extends Modelica.Icons.Function;
      input String string;
      input Integer startIndex(min = 1) = 1;
      input Boolean unsigned = false "Whether a sign is refused";
      output Integer nextIndex;
      output Real number;
    external "C" ModelicaStrings_scanReal(string, startIndex, unsigned, nextIndex, number);
    end scanReal;

    function scanInteger "Reads a whole number, or leaves nextIndex at startIndex"
      extends Modelica.Icons.Function;
      input String string;
      input Integer startIndex(min = 1) = 1;
      input Boolean unsigned = false "Whether a sign is refused";
      output Integer nextIndex;
      output Integer number;
    external "C" ModelicaStrings_scanInteger(string, startIndex, unsigned, nextIndex, number);
    end scanInteger;

    function scanString "Reads a string in quotes, or leaves nextIndex at startIndex"
      extends Modelica.Icons.Function;
      input String string;
      input Integer startIndex(min = 1) = 1;
      output Integer nextIndex;
      output String string2;
    external "C" ModelicaStrings_scanString(string, startIndex, nextIndex, string2);
    end scanString;

    function scanIdentifier "Reads a name, or leaves nextIndex at startIndex"
      extends Modelica.Icons.Function;
      input String string;
      input Integer startIndex(min = 1) = 1;
      output Integer nextIndex;
      output String identifier;
    external "C" ModelicaStrings_scanIdentifier(string, startIndex, nextIndex, identifier);
    end scanIdentifier;

    function skipWhiteSpace "Position of the next character that is not a space"
      extends Modelica.Icons.Function;
      input String string;
      input Integer startIndex(min = 1) = 1;
      output Integer nextIndex;
    external "C" nextIndex = ModelicaStrings_skipWhiteSpace(string, startIndex);
    end skipWhiteSpace;

    function skipLineComments "Position of the next character outside spaces and // comments"
      extends Modelica.Icons.Function;
      input String string;
      input Integer startIndex(min = 1) = 1;
      output Integer nextIndex = skipWhiteSpace(string, startIndex);
    algorithm
      while standsAt(string, "//", nextIndex) loop
        nextIndex := skipWhiteSpace(string, find(string + "\n", "\n", nextIndex));
      end while;
    end skipLineComments;
  end Advanced;

protected
  function standsAt "Whether a string that is not empty is found at a position"
    extends Modelica.Icons.Function;
    input String string, part;
    input Integer at;
    input Boolean caseSensitive = true;
    output Boolean result = false;
  protected
    Integer last = at + length(part) - 1;
  algorithm
    if last >= at and last <= length(string) then
      result := isEqual(substring(string, at, last), part, caseSensitive);
    end if;
  end standsAt;
end Strings;
