import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import { layersRule } from "./scripts/layers.js";

export default defineConfig(
  { ignores: ["dist"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }] },
  },
  { files: ["src/**", "bench/**", "web/**"], rules: { eqeqeq: "error" } },
  // In AssemblyScript an integer literal keeps all of its 64 bits.
  { files: ["assembly/**"], rules: { "no-loss-of-precision": "off" } },
  {
    files: ["src/**", "web/**"],
    plugins: { local: { rules: { layers: layersRule } } },
    rules: { "local/layers": "error" },
  },
);
