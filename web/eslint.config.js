import js from "@eslint/js";
import ts from "typescript-eslint";

const examples = {
  files: ["package/examples/*.js"],
  languageOptions: { globals: { AbortSignal: "readonly", console: "readonly", URL: "readonly" } },
};

export default ts.config(js.configs.recommended, examples, {
  files: ["**/*.{ts,tsx}"],
  extends: [ts.configs.strictTypeChecked, ts.configs.stylisticTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    // Node's test runner awaits its own tests.
    "@typescript-eslint/no-floating-promises": [
      "error",
      { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: "test" }] },
    ],
  },
});
