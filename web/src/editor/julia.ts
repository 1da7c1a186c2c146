// The Julia syntax that Modia and Engee share.
import type { languages } from "monaco-editor/editor";

export const juliaConfiguration: languages.LanguageConfiguration = {
  comments: { lineComment: "#", blockComment: ["#=", "=#"] },
  brackets: [
    ["(", ")"],
    ["[", "]"],
  ],
  autoClosingPairs: [
    { open: "(", close: ")" },
    { open: "[", close: "]" },
  ],
  wordPattern: /[A-Za-z_\u00a1-\uffff][\w\u00a1-\uffff]*/,
  indentationRules: {
    increaseIndentPattern: /^(?!.*\bend\b)\s*((function|for|while|if|elseif|else|@elsewhen)\b.*|.*\bbegin)\s*$/,
    decreaseIndentPattern: /^\s*(end|else|elseif|@elsewhen)\b/,
  },
};

export const juliaTokens: languages.IMonarchLanguage = {
  keywords: "begin break const der else elseif end for function if import in module return using while".split(" "),
  types: "Float Boolean Integ Str Var Variable Parameter Par Clock Int Bool Float64".split(" "),
  constants: "true false time pi π initialevent".split(" "),
  tokenizer: {
    root: [
      [/#=/, "comment", "@comment"],
      [/#.*/, "comment"],
      [/"""/, "string", "@longString"],
      [/"([^"\\]|\\.)*"?/, "string"],
      [/@\w+/, "keyword"],
      [
        /[A-Za-z_\u00a1-\uffff][\w\u00a1-\uffff]*/,
        { cases: { "@keywords": "keyword", "@types": "type", "@constants": "number", "@default": "identifier" } },
      ],
      [/(\d[\d_]*\.?\d*|\.\d+)([eE][+-]?\d+)?/, "number"],
      [/[-+*/^<>=:~?&|!'\\]+/, "operator"],
    ],
    comment: [
      [/#=/, "comment", "@push"],
      [/=#/, "comment", "@pop"],
      [/[^#=]+|./, "comment"],
    ],
    longString: [
      [/"""/, "string", "@pop"],
      [/[^"\\]+|\\.|"/, "string"],
    ],
  },
};
