import js from "@eslint/js";
import globals from "globals";

const PAGE = "crates/waystar-editor/web/**";
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["**/target/", "**/.venv/", "**/dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  { ignores: [PAGE], languageOptions: { globals: globals.node } },
  {
    files: [`${PAGE}/*.js`],
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Users' text must stay text." })),
      ],
    },
  },
];
