// Paths are relative to the repository's root, where `npm run lint` starts ESLint.

import js from "@eslint/js";
import globals from "globals";

const browser = ["src/report/html/browser/*.js"];

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: browser, languageOptions: { globals: globals.nodeBuiltin } },
  { files: browser, languageOptions: { globals: globals.browser } },
];
