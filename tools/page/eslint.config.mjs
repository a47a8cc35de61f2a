import js from "@eslint/js";

/** @type {import("eslint").Linter.Config[]} */
export default [
  // These predate the linter. They are marked @ts-nocheck as well.
  { ignores: ["**/model.js", "**/table.js", "**/treemap.js"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    // The page's files are joined into one script, so they share their top-level names.
    // Only tsc sees them together, and it reports a name that none defines.
    files: ["**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
