import type { languages } from "monaco-editor/editor";

const words = (text: string): string[] => text.split(/\s+/);

export const configuration: languages.LanguageConfiguration = {
  comments: { lineComment: "//", blockComment: ["/*", "*/"] },
  brackets: [
    ["(", ")"],
    ["[", "]"],
    ["{", "}"],
  ],
  autoClosingPairs: [
    { open: "(", close: ")" },
    { open: "[", close: "]" },
    { open: "{", close: "}" },
    { open: '"', close: '"', notIn: ["string", "comment"] },
  ],
  wordPattern: /\d+(\.\d*)?([eE][+-]?\d+)?|[A-Za-z_]\w*/,
  indentationRules: {
    increaseIndentPattern:
      /^\s*((partial |encapsulated |expandable )*(model|block|class|connector|record|function|package|bondgraph|lagrangian) [^=;"]*(".*")?|(initial )?(equation|algorithm)|bonds|energy|protected|public|else|[^/"]*\b(then|loop)|(if|when|for|while|elseif|elsewhen)\b.*\b(then|loop))\s*$/,
    decreaseIndentPattern:
      /^\s*(end |else$|elseif |elsewhen |(initial )?(equation|algorithm)$|(bonds|energy|protected|public)$)/,
  },
};

export const tokens: languages.IMonarchLanguage = {
  keywords: words(`algorithm and block bondgraph break class connect connector constant constrainedby der discrete
    each else elseif elsewhen encapsulated end enumeration equation expandable extends external final flow for function
    if import impure in initial inner input lagrangian loop model not operator or outer output package parameter
    partial protected public pure record redeclare replaceable return stream then type when while within`),
  types: words("Real Integer Boolean String Clock StateSelect AssertionLevel ExternalObject"),
  constants: words("true false time"),
  tokenizer: {
    root: [
      [/annotation\s*\(/, "annotation", "@annotation"],
      // The words of bond graphs and Lagrangians are plain names anywhere but at the start of a statement.
      [/^\s*(bonds|energy)(?=\s*(\/\/.*)?$)/, "keyword"],
      [/^\s*(coordinate|kinetic|potential|dissipation|force|constraint)(?=\s+-?[\w(])/, "keyword"],
      [/on(?=\s+(?!(then|and|or|else|elseif|loop|annotation|if)\b)[A-Za-z_])/, "keyword"],
      [/restitution(?=\s+(?!(then|and|or|else|elseif|loop|annotation|if|on|restitution)\b)[\w(.])/, "keyword"],
      [/^\s*(Se|Sf|R|C|I|TF|GY|J0|J1)(?=\s+[A-Za-z_])/, "type"],
      [
        /[A-Za-z_]\w*/,
        { cases: { "@keywords": "keyword", "@types": "type", "@constants": "number", "@default": "identifier" } },
      ],
      [/'([^'\\]|\\.)*'/, "identifier"],
      [/(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?/, "number"],
      [/"/, "string", "@string"],
      [/\/\/.*/, "comment"],
      [/\/\*/, "comment", "@comment"],
      [/[()[\]{}]/, "@brackets"],
      [/[-+*/^<>=:]+/, "operator"],
    ],
    string: [
      [/[^"\\]+|\\./, "string"],
      [/"/, "string", "@pop"],
    ],
    comment: [
      [/\*\//, "comment", "@pop"],
      [/[^*]+|\*/, "comment"],
    ],
    // Annotations recede, so that the physics stands out.
    annotation: [
      [/\(/, "annotation", "@push"],
      [/\)/, "annotation", "@pop"],
      [/"/, "annotation", "@annotationString"],
      [/\/\/.*/, "comment"],
      [/[^()"/]+|\//, "annotation"],
    ],
    annotationString: [
      [/[^"\\]+|\\./, "annotation"],
      [/"/, "annotation", "@pop"],
    ],
  },
};
