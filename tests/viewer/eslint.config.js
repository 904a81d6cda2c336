// Run from the project's folder, as `npm run lint` does.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.worker, fzstd: "readonly", pako: "readonly" } } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
